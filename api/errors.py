"""The error for input that Ramekin cannot use."""


class InputError(ValueError):
    """A path, option or setting is unusable. The message is one line that names the cause."""
