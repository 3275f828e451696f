"""All inference, as Datalog in Soufflé's dialect, and the library stubs that it reads."""

from pathlib import Path

FOLDER = Path(__file__).resolve().parent
