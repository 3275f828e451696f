"""All inference, as Datalog in Soufflé's dialect, and the models of libraries."""

from pathlib import Path

FOLDER = Path(__file__).resolve().parent
