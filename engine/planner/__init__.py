"""Turns typed clauses into the code that the core runs."""
