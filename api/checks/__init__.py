"""Presents what rules/checks derives: findings, their causes, coverage, explanations and signatures."""
