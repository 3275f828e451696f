"""The files in files/ were saved by PyTorch, NumPy, Keras and ONNX from one network, 4 to 8 to 10."""

import pickle
import random
import shutil
import zipfile
from pathlib import Path

import pytest

from ramekin import InputError, read_pack
from ramekin.npu.header import PackError
from ramekin.npu.pack import read_header
from ramekin.npu.torch_reader import LEGACY_MAGIC

from .builders import codes, container, solved, write_index, write_json, write_pack

FILES = Path(__file__).with_name("files")
SHAPES = {"fc1.weight": "(8, 4)", "fc1.bias": "(8,)", "fc2.weight": "(10, 8)", "fc2.bias": "(10,)"}


def shapes(path):
    return {name: shape for name, _, shape, *_ in solved(path).rows("pack_tensor")}


@pytest.mark.parametrize("name", ["net.pt", "legacy.pth", "whole.pt", "net.npz", "net.onnx"])
def test_each_format_gives_the_same_tensors(name):
    assert shapes(FILES / name) == SHAPES
    assert codes(FILES / name) == set()


def test_tensors_are_found_beside_the_state_of_a_training_run():
    assert {
        name.removeprefix("model."): shape for name, shape in shapes(FILES / "nested.ckpt").items()
    } == SHAPES


@pytest.mark.parametrize("name", ["net.keras", "net.weights.h5"])
def test_keras_files(name):
    assert sorted(shapes(FILES / name).values()) == ["(10,)", "(4, 8)", "(8, 10)", "(8,)"]


def test_an_index_leads_to_pickled_shards(tmp_path):
    shutil.copy(FILES / "net.pt", tmp_path / "pytorch_model-00001-of-00001.bin")
    index = write_index(tmp_path, dict.fromkeys(SHAPES, "pytorch_model-00001-of-00001.bin"))
    index.rename(tmp_path / "pytorch_model.bin.index.json")
    assert shapes(tmp_path) == SHAPES


@pytest.mark.parametrize(("total", "found"), [(200, set()), (9000, {"index-size"})])
def test_an_index_of_pickled_shards_may_count_tied_tensors_once(tmp_path, total, found):
    shutil.copy(FILES / "net.pt", tmp_path / "shard.bin")
    index = write_index(tmp_path, dict.fromkeys(SHAPES, "shard.bin"), total_size=total)
    index.rename(tmp_path / "pytorch_model.bin.index.json")
    assert codes(tmp_path) == found


def test_an_index_of_pickled_shards_names_their_format_without_them(tmp_path):
    index = write_index(tmp_path, dict.fromkeys(SHAPES, "pytorch_model-00001-of-00001.bin"))
    index.rename(tmp_path / "pytorch_model.bin.index.json")
    assert container(tmp_path)["format"] == "pytorch (pytorch_model.bin.index.json)"


@pytest.mark.parametrize("protocol", [3, 4, 5])
def test_a_legacy_checkpoint_may_start_in_a_later_protocol(tmp_path, protocol):
    rest = (FILES / "legacy.pth").read_bytes().removeprefix(pickle.dumps(LEGACY_MAGIC, 2))
    (tmp_path / "model.pth").write_bytes(pickle.dumps(LEGACY_MAGIC, protocol) + rest)
    assert shapes(tmp_path) == SHAPES


def test_a_pipeline_is_read_although_one_of_its_models_is_not(tmp_path):
    write_json(tmp_path / "model_index.json", {})
    for part in ("unet", "vae"):
        write_pack(tmp_path / part, {"conv_in.bias": (4,)})
    assert shapes(tmp_path) == {"unet.conv_in.bias": "(4,)", "vae.conv_in.bias": "(4,)"}
    (tmp_path / "vae/model.safetensors").write_text("<html>")
    assert shapes(tmp_path) == {"unet.conv_in.bias": "(4,)"}
    assert codes(tmp_path) == {"unreadable-file"}
    (tmp_path / "unet/model.safetensors").write_text("<html>")
    with pytest.raises(InputError, match=r"unet/model\.safetensors: the file is an HTML page"):
        read_pack(tmp_path)


def test_a_pickle_is_not_run(tmp_path):
    class Toucher:
        def __reduce__(self):
            return Path.touch, (tmp_path / "touched",)

    with zipfile.ZipFile(tmp_path / "model.pt", "w") as archive:
        archive.writestr("model/data.pkl", pickle.dumps({"x": Toucher()}, 2))
    assert codes(tmp_path) == {"no-tensors"}
    assert not (tmp_path / "touched").exists()


@pytest.mark.parametrize("name", sorted(path.name for path in FILES.iterdir()))
def test_a_truncated_file_is_named(tmp_path, name):
    data = (FILES / name).read_bytes()
    (tmp_path / name).write_bytes(data[: len(data) // 3])
    with pytest.raises(InputError, match=name):
        read_pack(tmp_path)


@pytest.mark.parametrize("name", ["net.pt", "legacy.pth", "whole.pt", "nested.ckpt", "net.npz", "net.onnx"])
def test_fuzzed_files_give_tensors_or_a_message(tmp_path, name):
    intact, chance, outcomes = (FILES / name).read_bytes(), random.Random(5), set()
    for _ in range(400):
        data = bytearray(intact)
        for _ in range(chance.randint(1, 3)):
            data[chance.randrange(len(data))] = chance.choice([0, 1, 255, chance.randrange(256)])
        (tmp_path / name).write_bytes(data)
        try:
            outcomes.add(type(read_header(tmp_path / name)).__name__)
        except PackError:
            outcomes.add("refused")
    assert outcomes == {"Header", "refused"}


def test_tied_tensors_of_a_pickle_count_once():
    """tied.pt has an embedding of 10 by 4, a head that shares it, and the halves of a vector of 8."""
    size = read_pack(FILES / "tied.pt").summary()["size"]
    assert len(shapes(FILES / "tied.pt")) == 4
    assert (size["parameters"], size["weight_bytes"], size["bits_per_weight"]) == (48, 192, 32)
