"""Runs a program in real Soufflé, through its interpreter or compiled into a Python module."""
