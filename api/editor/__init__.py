"""Ramekin where code is written: the language server, and the extension for IPython."""
