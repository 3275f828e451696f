import json
import os
import signal
import struct
import threading
from pathlib import Path

import pandas as pd
import pytest

from ramekin import batch
from ramekin.cli import main


@pytest.fixture
def listed(project):
    """Six projects, of which number n makes a tensor of shape (n,)."""
    files = {f"p{n}/main.py": f"import numpy\nx = numpy.ones({n})\n" for n in range(6)}
    return project({**files, "list.txt": "\ufeff# projects\r\n" + "".join(f"p{n}\r\n" for n in range(6))})


def run(root, *options):
    return main(["batch", str(root / "list.txt"), "--out", str(root / "out"), *options])


def shapes(root):
    return sorted(pd.read_parquet(root / "out" / "tensor_var")[["project", "shape"]].itertuples(index=False))


EXPECTED = [(f"p{n}", f"({n},)") for n in range(6)]


def test_a_batch_resumes_where_it_stopped(listed, monkeypatch, capsys):
    store, stored = batch._store, []

    def interrupted(out, outcome):
        if len(stored) == 2:
            raise KeyboardInterrupt
        stored.append(store(out, outcome))

    with monkeypatch.context() as patch:
        patch.setattr(batch, "_store", interrupted)
        assert run(listed) == 130
    assert run(listed) == 0
    assert "4 analysed, 2 done before, 0 failed" in capsys.readouterr().out
    assert shapes(listed) == EXPECTED


def test_packs_and_bad_paths_stand_beside_projects(project, capsys):
    header = json.dumps(
        {"lm_head.weight": {"dtype": "F32", "shape": [1, 1], "data_offsets": [0, 4]}}
    ).encode()
    pack = struct.pack("<Q", len(header)) + header + bytes(4)
    root = project({"pack/model.safetensors": pack, "code/a.py": "x = 1", "list.txt": "pack\nnowhere\ncode"})
    assert run(root) == 1
    assert "nowhere: no such file or folder" in capsys.readouterr().err
    assert pd.read_parquet(root / "out" / "tensor_role")[["project", "role"]].to_numpy().tolist() == [
        ["pack", "lm_head"]
    ]
    assert pd.read_parquet(root / "out" / "points_to")["value"].tolist() == ["1"]


def test_a_hidden_model_file_does_not_make_a_project_a_pack(project):
    root = project({"p/a.py": "import numpy\nx = numpy.ones(2)\n", "p/._model.gguf": "", "list.txt": "p"})
    assert run(root) == 0
    assert shapes(root) == [("p", "(2,)")]


def test_a_list_may_be_utf_16_with_quotes_and_the_home_folder(tmp_path):
    (tmp_path / "list.txt").write_bytes('café\r\n"a b"\r\n~/c\r\n'.encode("utf-16"))
    paths = batch.read_list(tmp_path / "list.txt").values()
    assert list(paths) == [tmp_path / "café", tmp_path / "a b", Path.home() / "c"]


def test_a_missing_rule_file_is_refused_once(listed, capsys):
    assert run(listed, "--rules", "absent.dl") == 2
    assert capsys.readouterr().err == "ramekin: absent.dl: no such rule file\n"


def test_a_cluster_outlives_a_killed_worker(listed, monkeypatch):
    from distributed import Client, LocalCluster

    settings = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    local = {
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
        "local_directory": str(listed / "dask"),
    }
    with LocalCluster(2, **settings, **local) as cluster, Client(cluster, set_as_default=False) as client:
        victim = next(iter(client.run(os.getpid).values()))
        store, killed = batch._store, threading.Event()

        def store_and_kill(out, outcome):
            if not killed.is_set():
                os.kill(victim, signal.SIGKILL)
                killed.set()
            store(out, outcome)

        monkeypatch.setattr(batch, "_store", store_and_kill)
        assert run(listed, "--scheduler", cluster.scheduler_address) == 0
    assert killed.is_set()
    assert shapes(listed) == EXPECTED
