import primitive

class UsageError(Exception): ...

def run(main, argv=None, **_):
    main([primitive.some_text])
