from builtins import _gives_text, _gives_texts

dedent = indent = fill = shorten = _gives_text
wrap = _gives_texts
