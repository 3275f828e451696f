"""tf.io.gfile, which reads local files as `open` does."""

import primitive

def GFile(name, mode="r"):
    return open(name, mode)

FastGFile = Open = GFile

def glob(pattern):
    return [*primitive.each(primitive.some_text, primitive.dynamic)]

listdir = Glob = ListDirectory = glob
