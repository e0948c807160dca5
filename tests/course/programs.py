"""The programs of programs.toml, each as it is and with each of its slips."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path

SHAPES = tomllib.loads(Path(__file__).with_name("programs.toml").read_text())


@dataclass
class Program:
    name: str
    source: str
    verdict: str = "passed"
    costs: str | None = None
    convention: str = ""
    reason: str = ""
    names: list[str] = field(default_factory=list)

    def save(self, folder):
        (path := folder / f"{self.name}.py").write_text(self.source)
        return path


def swapped(source, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return source


def programs():
    for name, shape in SHAPES.items():
        yield Program(name, **{key: value for key, value in shape.items() if key != "slips"})
        for n, slip in enumerate(shape.get("slips", ()), 1):
            source = swapped(shape["source"], *slip["swap"])
            expected = {"verdict": "failed", "costs": shape.get("costs")} | slip
            del expected["swap"]
            yield Program(f"{name}_{n}", source, **expected)
