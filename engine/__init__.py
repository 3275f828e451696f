"""Parses, checks, plans and solves Datalog."""
