"""tf.app."""

import primitive

def run(main=None, argv=None):
    if main is None:
        main = primitive.modules["__main__"].main
    main([primitive.some_text] if argv is None else argv)
