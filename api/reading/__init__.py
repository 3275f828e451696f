"""Finds a project's files and settings, and turns them into facts."""
