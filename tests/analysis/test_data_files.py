"""Files that the rule cases cannot hold: binary, huge or damaged ones, and those outside the project."""

import json

import numpy as np
import pandas as pd
import pytest
from PIL import Image

import ramekin
from ramekin.cli import main


def analysed(folder, source):
    (folder / "main.py").write_text(f"import numpy as np, pandas as pd\n{source}\n")
    result = ramekin.analyze(folder, ["main.py"])
    shapes = {name: f"{dtype} {shape}" for *_, name, dtype, shape in result.rows("tensor_var")}
    return shapes, [detail for *_, detail in result.rows("gap")]


def test_arrays_images_and_parquet_give_their_headers(tmp_path):
    np.save(tmp_path / "one.npy", np.zeros((2, 3), "int16"))
    np.savez_compressed(tmp_path / "two.npz", y=np.zeros(4, "float32"))
    Image.new("RGBA", (7, 5)).save(tmp_path / "dot.png")
    pd.DataFrame({"u": [1, 2], "v": [0.5, 1]}).to_parquet(tmp_path / "t.parquet")
    shapes, gaps = analysed(
        tmp_path,
        "from PIL import Image\na, b = np.load('one.npy'), np.load('two.npz')['y']\n"
        "c, d = np.array(Image.open('dot.png')), pd.read_parquet('t.parquet').values",
    )
    assert (shapes, gaps) == (
        {"a": "int16 (2, 3)", "b": "float32 (4,)", "c": "uint8 (5, 7, 4)", "d": "float64 (2, 2)"},
        [],
    )


def test_the_start_of_a_large_table_proves_no_integers_and_no_count(tmp_path):
    (tmp_path / "big.csv").write_text("n,x,note\n" + '1,0.5,"two\nlines"\n' * 200_000 + ",0.5,end\n")
    source = "t = pd.read_csv('big.csv')\nn, x, w = t.n.values, t.x.values, pd.get_dummies(t.note).values"
    assert analysed(tmp_path, source) == (
        {"n": "? (None,)", "x": "float64 (None,)", "w": "bool (None, None)"},
        [],
    )


def test_a_stray_quote_ends_the_sample_of_a_large_table(tmp_path):
    (tmp_path / "big.csv").write_text('x,note\n0.5,a\n0.5,7" disc\n' + '0.5,"a, b"\n' * 250_000)
    assert analysed(tmp_path, "x = pd.read_csv('big.csv').x.values") == ({"x": "float64 (None,)"}, [])


@pytest.mark.parametrize(
    ("call", "content", "said"),
    [
        ("pd.read_csv('f.csv')", b"a,b\n1,2\n1,2,3,4\n", "f.csv, which cannot be read: Error tokenizing"),
        ("pd.read_csv('f.csv')", b"a\n\xff\n", "f.csv, which cannot be read: 'utf-8' codec"),
        ("pd.read_csv('f.csv', sep='(a+)+$')", b"a" * 99, "f.csv, which has a pattern for a separator"),
        ("pd.read_csv('../f.csv')", b"a\n1\n", "../f.csv, which lies outside the project"),
        ("pd.read_parquet('f.csv')", b"PAR1 nonsense", "f.csv, which cannot be read"),
        ("np.load('f.csv')", b"\x93NUMPY\x01\x00\xff", "f.csv, which cannot be read"),
    ],
)
def test_a_file_that_is_not_read_costs_a_gap_that_names_it(tmp_path, call, content, said):
    (project := tmp_path / "project").mkdir()
    for folder in (tmp_path, project):
        (folder / "f.csv").write_bytes(content)
    [gap] = analysed(project, call)[1]
    assert said in gap


def test_a_downloaded_config_is_used(tmp_path, monkeypatch):
    model = tmp_path / "hub/models--someone--tiny"
    (model / "snapshots/abc").mkdir(parents=True)
    (model / "refs").mkdir()
    (model / "refs/main").write_text("abc")
    (model / "snapshots/abc/config.json").write_text(json.dumps({"model_type": "bert", "hidden_size": 24}))
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    (project := tmp_path / "project").mkdir()
    source = "import torch, transformers\nm = transformers.AutoModel.from_pretrained('someone/tiny')\n"
    assert analysed(project, source + "h = m(torch.ones(2, 3).long())[0]")[0] == {"h": "float32 (2, 3, 24)"}


def test_an_error_points_into_the_config_and_names_the_option(tmp_path, capsys):
    (tmp_path / "conf/size").mkdir(parents=True)
    (tmp_path / "conf/main.yaml").write_text("defaults:\n  - size: right\n")
    (tmp_path / "conf/size/right.yaml").write_text("inputs: 4\n")
    (tmp_path / "conf/size/wrong.yaml").write_text("# too many\ninputs: 6\n")
    (tmp_path / "train.py").write_text(
        "import hydra, torch\n@hydra.main('conf', 'main')\ndef run(cfg):\n"
        "    torch.nn.Linear(cfg.size.inputs, 2)(torch.ones(4))\nrun()\n"
    )
    assert main(["check", str(tmp_path)]) == 1
    said = capsys.readouterr().out
    assert "(with `size=wrong`)" in said
    assert "conf/size/wrong.yaml:2:9" in said
    assert main(["check", str(tmp_path), "--", "size.outputs=3"]) == 2
    assert "it has no setting size.outputs" in capsys.readouterr().err
