"""Holds the rows of a run, in the core, and reads and writes them."""
