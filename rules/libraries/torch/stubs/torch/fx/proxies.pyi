class Proxy:
    """No value is one, since the code is analysed as it runs eagerly."""
