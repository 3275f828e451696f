"""Pastes the output of `ramekin signatures` into a program, and runs that in the real TensorFlow."""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

PROGRAM = """\
import numpy as np
import tensorflow as tf

class Model(tf.Module):
    def __init__(self):
        self.weight = tf.Variable(tf.ones((4, 3)))

    def loss(self, x, labels, scale=2.0):
        logits = tf.matmul(x, self.weight) * scale
        return tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(labels, logits))

def masked(tokens, keep, fill):
    return tf.where(keep, tokens, fill)

def total(x):
    return tf.reduce_sum(x)

model = Model()
for size in (8, 8, 3):
    print(model.loss(tf.ones((size, 4)), tf.zeros((size,), tf.int64)).numpy())
for length in (5, 6, 7):
    print(masked(tf.ones((2, length), tf.int32), np.ones(length, bool), tf.constant(0)).numpy().shape)
print(total(tf.ones((2,))).numpy(), total(tf.ones((2, 2))).numpy())
"""
CHECKS = """
assert model.loss.experimental_get_tracing_count() == masked.experimental_get_tracing_count() == 1
assert [spec.shape.as_list() for spec in masked.input_signature] == [[2, None], [None], []]
try:
    masked(tf.ones((3, 5), tf.int32), np.ones(5, bool), tf.constant(0))
except (TypeError, ValueError):
    pass
else:
    raise AssertionError("the signature let another shape through")
"""
SIGNATURE = re.compile(r"^# \S+:(\d+) \S+\n(@.*?^\]\)\n)", re.MULTILINE | re.DOTALL)


def pasted(source, printed):
    lines = source.splitlines(keepends=True)
    for number, decorator in reversed(SIGNATURE.findall(printed)):
        index = int(number) - 1
        lines.insert(index, lines[index].partition("def")[0] + decorator)
    return "".join(lines)


def output(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stderr[-2000:])
    return done.stdout


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", type=Path, required=True, help="a Python that has TensorFlow")
    python = parser.parse_args().python.absolute()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "main.py").write_text(PROGRAM)
        printed = output(folder, sys.executable, "-m", "ramekin", "signatures", "main.py")
        assert len(SIGNATURE.findall(printed)) == 2, printed
        assert "# no signature: `x` has the ranks 1 and 2" in printed, printed
        # One process runs both versions, since importing TensorFlow is slow.
        Path(folder, "both.py").write_text(f"{PROGRAM}print('then')\n{pasted(PROGRAM, printed)}{CHECKS}")
        before, after = output(folder, python, "both.py").split("then\n")
    assert before == after, (before, after)
    print("signatures: TensorFlow accepts them, gives the same results, and traces each function once")


if __name__ == "__main__":
    main()
