from builtins import _gives_texts, _peek

def glob(pathname, *, root_dir=None, **options):
    return _peek(pathname, "matches") or _gives_texts() if root_dir is None else _gives_texts()

iglob = glob
