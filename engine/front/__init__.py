"""Reads rule files into typed clauses."""
