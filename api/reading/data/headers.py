"""What the first bytes of an array or image say of it, and how many classes a folder of images has."""

import warnings

from ramekin.npu.array_readers import array_header, npz_arrays
from ramekin.reading.data.files import Files, NotReadError

MOST_ARRAYS = 256
IMAGE_FORMATS = ("BMP", "GIF", "JPEG", "PNG", "PPM", "TIFF", "WEBP")


def arrays(files: Files, name: str) -> object:
    """The dtype and shape in an `.npy` file, or a dict of them for an `.npz`."""
    with files.for_header(name).open("rb") as file:
        is_archive = file.read(2) == b"PK"
        file.seek(0)
        if not is_archive:
            return list(array_header(file))
        entries = npz_arrays(file)
    if len(entries) > MOST_ARRAYS:
        raise NotReadError(f"holds more than {MOST_ARRAYS} arrays")
    return {key: [dtype, shape] for key, dtype, shape in entries}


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
