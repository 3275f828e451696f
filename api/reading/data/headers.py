"""What the first bytes of an array or image say of it, and how many classes a folder of images has."""

import warnings
import zipfile
from typing import IO

from ramekin.reading.data.files import Files, NotReadError

MOST_ARRAYS = 256
IMAGE_FORMATS = ("BMP", "GIF", "JPEG", "PNG", "PPM", "TIFF", "WEBP")


def arrays(files: Files, name: str) -> object:
    """The dtype and shape in an `.npy` file, or a dict of them for an `.npz`."""
    path = files.for_header(name)
    if not zipfile.is_zipfile(path):
        with path.open("rb") as file:
            return _array_header(file)
    try:
        with zipfile.ZipFile(path) as archive:
            if len(members := archive.namelist()) > MOST_ARRAYS:
                raise NotReadError(f"holds more than {MOST_ARRAYS} arrays")
            return {member.removesuffix(".npy"): _array_header(archive.open(member)) for member in members}
    except (zipfile.BadZipFile, RuntimeError) as error:
        raise ValueError(error) from None


def _array_header(file: IO[bytes]) -> list[object]:
    from numpy.lib import format as npy

    read = npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0
    shape, _, dtype = read(file)
    return ["str" if dtype.kind in "SU" else dtype.name if dtype.kind in "biufcO" else None, list(shape)]


def image(files: Files, name: str) -> list[object]:
    """Its mode, width and height."""
    from PIL import Image, UnidentifiedImageError

    path = files.for_header(name)
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=IMAGE_FORMATS) as opened:
            return [opened.mode, *opened.size]
    except Image.DecompressionBombError:
        raise NotReadError("has too many pixels") from None
    except UnidentifiedImageError:
        raise NotReadError("is in none of the common formats") from None


def folder_count(files: Files, name: str) -> int:
    total = sum(entry.endswith("/") for entry in files.project.disk.entries(files.find(name, is_folder=True)))
    if not total:
        raise NotReadError("has no folders")
    return total
