"""Ramekin: the dtype and shape of every tensor in Python ML code, without running it."""

__version__ = "0.1.0"
