"""Shapes what the rules derived into tables, findings and their causes."""
