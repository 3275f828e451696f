import pytest


@pytest.fixture
def project(tmp_path):
    """Writes files, given as {name: text or bytes}, and returns their folder."""

    def write(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path

    return write
