"""AutoGraph's decorator, which changes no value."""

import primitive

def do_not_convert(func=None):
    return do_not_convert if func is None else func

set_loop_options = primitive.nothing
