"""Python source as facts. It knows Python, and no tensor library; rules/schema.dl lists the relations."""

from ramekin.extract.facts import Facts, ModuleFacts, Placed, Source, UnreadableSourceError
from ramekin.extract.modules import extract, extract_data, extract_executed
from ramekin.extract.scripts import script_signs

__all__ = [
    "Facts",
    "ModuleFacts",
    "Placed",
    "Source",
    "UnreadableSourceError",
    "extract",
    "extract_data",
    "extract_executed",
    "script_signs",
]
