SOURCE = """\
import numpy as np

class Model:
    def step(self, x, labels, scale=2.0):
        return x * scale

def ranks(x): ...
def dtypes(x): ...
def flagged(x, /, training, *, mask=None): ...
def plain(n): ...

for size in (8, 3):
    Model().step(np.ones((size, 4), "float32"), np.zeros((), int))
ranks(np.ones(2)), ranks(np.ones((2, 2)))
dtypes(np.ones(2)), dtypes(np.ones(2, bool))
flagged(np.ones(2), True), flagged(np.ones(2), True, mask=np.ones(2, bool)), plain(3)
"""


def test_tensor_specs_leave_differing_axes_open(write, command):
    write({"main.py": SOURCE})
    assert (
        command("signatures", ".", "--as", "tf").out
        == """\
# main.py:4 Model.step
@tf.function(input_signature=[
    tf.TensorSpec(shape=[None, 4], dtype=tf.float32, name="x"),
    tf.TensorSpec(shape=[], dtype=tf.int64, name="labels"),
])

# main.py:7 ranks
# no signature: `x` has the ranks 1 and 2

# main.py:8 dtypes
# no signature: `x` has the dtypes bool and float64

# main.py:9 flagged
# no signature: `training` may be True, which is no tensor
"""
    )


def test_jaxtyping_annotations_are_the_default_without_tensorflow(write, command):
    write({"main.py": SOURCE})
    lines = command("signatures", ".").out.splitlines()
    assert lines[1] == (
        'def step(self, x: Float32[np.ndarray, "_ 4"], labels: Int64[np.ndarray, ""], scale=...)'
        ' -> Float32[np.ndarray, "_ 4"]: ...'
    )
    assert lines[4:6] == ["# no annotation: `x` has the ranks 1 and 2", "def ranks(x): ..."]
    assert lines[-1] == (
        'def flagged(x: Float64[np.ndarray, "2"], /, training, '
        '*, mask: Bool[np.ndarray, "2"] | None = ...): ...'
    )
