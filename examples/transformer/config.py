from dataclasses import dataclass


@dataclass
class Config:
    vocabulary: int = 1000
    context: int = 16
    width: int = 64
    heads: int = 4
    depth: int = 2
