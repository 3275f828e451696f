"""Writes results for people and their tools: text, JSON, SARIF and HTML."""
