import primitive

__version__ = primitive.some_text
