"""Runs the rules on a project, part by part, and serves what they ask for."""
