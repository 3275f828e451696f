"""One module for each command. Each has `register(commands)`, which sets `run` on its parser."""
