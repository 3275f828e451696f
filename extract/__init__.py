"""Python source as facts."""
