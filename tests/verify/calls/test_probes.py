"""A function that reports its calls is compiled from its own lines, and does what it did."""

import runpy
from contextlib import nullcontext

import pytest

from learnlaws.verify.recorded import probes

SOURCE = '''\
# coding: latin-1
from __future__ import annotations
def same(function): return function
def one_line(weights): return weights
@same
def hanging(
    weights,
) -> Undefined:
    def inner(x: Undefined): return x
# A comment at the margin.
    text = """é
def not_code(): pass
"""
    weights = (
        inner(weights), text
)
    return weights
if True:
\tdef conditional(weights):
\t\treturn weights
else:
\tpass
class Outer:
    class Inner:
        __private = 2
        def method(self, weights):
            return weights * self.__private, __class__.__qualname__, (lambda: 0).__qualname__
        other = 1
method = Outer.Inner().method
'''


@pytest.mark.parametrize("name", ["one_line", "hanging", "conditional", "method"])
def test_a_probed_function_gives_the_same_answer(name, tmp_path):
    (file := tmp_path / "awkward.py").write_bytes(SOURCE.replace("\n", "\r\n").encode("latin-1"))
    call, seen = runpy.run_path(str(file))[name], []
    before = call(3)
    assert probes.attach(
        getattr(call, "__func__", call), lambda given: nullcontext(seen.append(given))
    )
    assert call(3) == before
    assert [given["weights"] for given in seen] == [3]
