"""Compares the `device` errors with PyTorch's fake tensors, which can stand on a GPU where there is none.

In convolutions and indexing they check devices more loosely than CUDA's kernels, so those are left out.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

OPENING = """import torch
import torch.nn.functional as F
def gpu(*shape, dtype=None): return torch.ones(shape, dtype=dtype, device="cuda")
def cpu(*shape, dtype=None): return torch.ones(shape, dtype=dtype)
"""
BINARY = "add sub mul div pow maximum eq lt atan2 logical_and matmul mm remainder isclose"
# Each is tried with `other` on either device.
FORMS = [
    *(f"torch.{name}(gpu(2, 2), other(2, 2))" for name in BINARY.split()),
    "torch.cat([gpu(2), other(2)])",
    "torch.stack([gpu(2), other(2)])",
    "torch.where(other(2, dtype=torch.bool), gpu(2), gpu(2))",
    "gpu(2).gather(0, other(2, dtype=torch.long))",
    "gpu(2).masked_fill(other(2, dtype=torch.bool), 0)",
    "gpu(2).index_select(0, other(2, dtype=torch.long))",
    "gpu(2).add_(other(2))",
    "gpu(2) * other()",
    "gpu(2) + torch.zeros_like(other(2))",
    "gpu(2) + other(2).new_zeros(2)",
    "gpu(2) + torch.zeros(2, device=other(2).device)",
    "F.linear(other(2, 2), gpu(2, 2))",
    "F.embedding(other(2, dtype=torch.long), gpu(3, 2))",
    "F.cross_entropy(gpu(2, 3), other(2, dtype=torch.long))",
    "F.mse_loss(gpu(2), other(2))",
    "F.layer_norm(other(2, 2), (2,), gpu(2))",
    "torch.einsum('ij,jk', gpu(2, 2), other(2, 2))",
]
CALLS = [form.replace("other", device) for form in FORMS for device in ("cpu", "gpu")]


def really_refused():
    from torch._subclasses import FakeTensorMode

    names, refused = {}, []
    with FakeTensorMode():
        exec(OPENING, names)
        for call in CALLS:
            try:
                eval(call, names)
            except RuntimeError as error:
                assert "device" in str(error).lower(), f"{call}: {error}"
                refused.append(call)
    return refused


def reported():
    import ramekin

    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "main.py").write_text(OPENING + "\n".join(CALLS))
        rows = ramekin.analyze(folder, ["main.py"]).rows("finding")
    return {CALLS[line - OPENING.count("\n") - 1] for _, line, _, code, _ in rows if code == "device"}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", default=sys.executable, help="one with PyTorch")
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.serve:
        print(json.dumps(really_refused()))
        return 0
    done = subprocess.run([options.python, "-P", __file__, "--serve"], capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stderr[-2000:])
    real, found = set(json.loads(done.stdout)), reported()
    for call in sorted(real ^ found):
        print(f"{'missed' if call in real else 'false error'}: {call}")
    print(
        f"devices: {len(CALLS) - len(real ^ found)} of {len(CALLS)} calls agree; PyTorch refuses {len(real)}"
    )
    return int(real != found)


if __name__ == "__main__":
    sys.exit(main())
