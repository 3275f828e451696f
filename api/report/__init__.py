"""One HTML page about an analysis."""
