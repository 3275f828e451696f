"""`ramekin pack` and `read_pack`, as a user meets them."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from ramekin import read_pack
from ramekin.cli import main

from .builders import CONFIG, USER_RULES, llama, without, write_gguf, write_pack

Capture = pytest.CaptureFixture[str]


def test_info_as_json_without_pandas(tmp_path: Path) -> None:
    script = "import sys; from ramekin.cli import main; main(sys.argv[1:]); sys.exit('pandas' in sys.modules)"
    arguments = ["pack", "info", str(write_pack(tmp_path, dims=CONFIG)), "--json", "--tensors"]
    done = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, check=True)
    answer = json.loads(done.stdout)
    assert answer["container"]["dtypes"] == {"BF16": 21}
    assert answer["findings"] == []
    assert answer["tensors"][0]["layer"] is None
    assert answer["tensors"][3] == {
        "name": "model.layers.0.self_attn.k_proj.weight",
        "dtype": "BF16",
        "shape": [32, 64],
        "role": "k_proj",
        "layer": 0,
        "expert": None,
        "file": "model.qnx",
    }


def test_info_describes_and_check_judges(tmp_path: Path, capsys: Capture) -> None:
    assert main(["pack", "check", str(write_pack(tmp_path, config=CONFIG))]) == 0
    assert capsys.readouterr().out == "0 errors, 0 warnings\n"
    write_pack(tmp_path, config=CONFIG | {"vocab_size": 999})
    assert main(["pack", "check", str(tmp_path)]) == 1
    assert "model.safetensors: error: lm_head.weight has shape (320, 64)" in capsys.readouterr().out
    assert main(["pack", "info", str(tmp_path), "--tensors"]) == 0
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert ["vocab_size", "999", "config.json", "320"] in lines
    assert ["1", "o_proj", "model.layers.1.self_attn.o_proj.weight", "-"] in lines


@pytest.mark.parametrize("action", ["info", "check", "census"])
def test_unusable_input_exits_with_2(tmp_path: Path, capsys: Capture, action: str) -> None:
    assert main(["pack", action, str(tmp_path)]) == 2
    assert "no checkpoint or container" in capsys.readouterr().err


def test_a_call_needs_code(tmp_path: Path, capsys: Capture) -> None:
    assert main(["pack", "check", str(write_pack(tmp_path)), "--call", "Net()"]) == 2
    assert "--code" in capsys.readouterr().err


def test_a_name_cannot_steer_the_terminal(tmp_path: Path, capsys: Capture) -> None:
    main(["pack", "info", str(write_pack(tmp_path, {"\x1b[2J\nfake": (1,)})), "--tensors"])
    output = capsys.readouterr().out
    assert "\x1b" not in output
    assert "(first: \\x1b[2J\\nfake)" in output


def test_census_has_one_row_for_each_pack(tmp_path: Path, capsys: Capture) -> None:
    write_pack(tmp_path / "described", dims=CONFIG)
    write_pack(tmp_path / "more" / "converted", llama() | {"odd": (1,)}, CONFIG | {"vocab_size": 9})
    write_pack(tmp_path / "silent", name="model.q4nx")
    write_gguf(tmp_path / "a.gguf", {}, {"block_count": 1})
    (tmp_path / "b.gguf").write_text("<html>")
    (tmp_path / "more" / "loop").symlink_to(tmp_path)
    assert main(["pack", "census", str(tmp_path), "--json"]) == 0
    rows = json.loads(capsys.readouterr().out)["packs"]
    assert [(row["pack"], row["source"], row["unassigned"], row["errors"]) for row in rows] == [
        ("a.gguf", "gguf", 0, 0),
        ("b.gguf", None, None, None),
        ("described", "dims", 0, 0),
        ("more/converted", "config.json", 1, 2),
        ("silent", "", 0, 0),
    ]
    main(["pack", "census", str(tmp_path)])
    output = capsys.readouterr().out
    assert "5 packs; geometry from gguf 1, dims 1, config.json 1, no source 1" in output
    assert "b.gguf: the file is an HTML page" in output


def test_relations_come_as_dataframes_and_a_user_can_add_one(tmp_path: Path) -> None:
    result = read_pack(write_pack(tmp_path, dims=CONFIG), rules=[USER_RULES])
    assert list(result["big"]["name"]) == ["lm_head.weight", "model.embed_tokens.weight"]
    assert dict(zip(result["geometry"]["field"], result["geometry"]["value"], strict=True)) == CONFIG
    public = ["pack_tensor", "tensor_role", "geometry", "geometry_missing", "weight_slot", "finding"]
    assert [" ".join(result[name].columns) for name in public] == [
        "name dtype shape bytes file",
        "name role layer expert",
        "field value source inferred",
        "field",
        "slot layer name",
        "file line severity code message",
    ]


def test_the_examples_in_the_manual(tmp_path: Path, capsys: Capture, monkeypatch: pytest.MonkeyPatch) -> None:
    page = (Path(__file__).parents[2] / "docs/reference/packs.md").read_text("utf-8")
    blocks = dict(re.findall(r"^```(\w*)\n(.*?)^```", page, re.DOTALL | re.MULTILINE))
    sizes = {64: 576, 32: 192, 160: 1536, 320: 49152}
    tied = without(llama(layers=30), "lm_head")
    tensors = {name: tuple(map(sizes.get, shape)) for name, shape in tied.items()}
    config = dict(zip(CONFIG, (576, 30, 9, 3, 49152, 1536, None, 100000), strict=True))
    monkeypatch.chdir(tmp_path)
    folder = write_pack(Path("SmolLM2-135M"), tensors, config)

    command, shown = blocks["console"].split("\n", 1)
    assert main(command.split()[2:]) == 0
    assert capsys.readouterr().out == shown
    exec(blocks["python"], {})
    Path("mine.dl").write_text(blocks["prolog"])
    write_pack(folder, tensors | {"odd": ("F64", (1,))}, config | {"num_key_value_heads": 9})
    assert main(["pack", "check", str(folder), "--rules", "mine.dl"]) == 1
    printed = capsys.readouterr().out
    assert blocks[""] in printed
    assert "odd is F64" in printed


def test_diff_says_what_a_fine_tune_changed(tmp_path, capsys):
    write_pack(tmp_path / "a", llama(), CONFIG)
    changed = {"lm_head.weight": (328, 64), "model.norm.weight": ("F32", (64,)), "score.weight": (2, 64)}
    write_pack(tmp_path / "b", llama() | changed, CONFIG | {"vocab_size": 328})
    main(["pack", "diff", str(tmp_path / "a"), str(tmp_path / "b")])
    said = capsys.readouterr().out
    assert all(word in said for word in ("lm_head.weight", "(328, 64)", "F32", "score.weight", "vocab_size"))
    assert "q_proj" not in said
    main(["pack", "diff", str(tmp_path / "a"), str(tmp_path / "a"), "--json"])
    assert not any(json.loads(capsys.readouterr().out).values())
