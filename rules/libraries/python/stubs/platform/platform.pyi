from builtins import _gives_text

machine = node = platform = processor = python_version = release = version = _gives_text

def system():
    return "Linux"
