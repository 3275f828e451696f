"""tf.saved_model."""

import primitive

def load(export_dir, tags=None, options=None):
    return primitive.unknown("data", "the contents of a saved model")
