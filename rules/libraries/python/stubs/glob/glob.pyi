from builtins import _gives_texts

glob = iglob = _gives_texts
