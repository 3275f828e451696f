"""Writers of summaries, which change nothing."""

import primitive
import tensorflow as tf

class SummaryWriter:
    def __init__(self, *arguments, **options): ...
    def as_default(self, step=None):
        return tf._Scope()

    set_as_default = flush = close = add_summary = add_graph = add_run_metadata = primitive.nothing

create_file_writer = create_noop_writer = FileWriter = SummaryWriter
