"""Collections of unknown size: what each operation of `exact.finite` means for them."""

from dataclasses import dataclass, replace
from functools import cache, partial
from types import FunctionType
from typing import Any

import z3

from learnlaws.exact import finite
from learnlaws.exact.finite import each, each_pair, size, some, those, total
from proofs.engine.branches import Index, Real, bound_index, formula, function, merged
from proofs.engine.facts import Unproved
from proofs.engine.terms import bind


class Collection(finite.Symbolic):
    """Code that would read the items one by one, or count them with `len`, has no proof."""

    def apply(self, operation, *arguments):
        given = (_unchanging(a) if isinstance(a, FunctionType) else a for a in arguments)
        return getattr(self, operation.__name__)(*given)

    def __iter__(self):
        raise Unproved("the code iterates over a collection of unknown size")

    def __len__(self):
        raise Unproved("the code takes the length of a collection of unknown size")

    def __contains__(self, value):
        return some(lambda item: item == value, self)

    def as_tuple(self):
        return self

    def prepended(self, head):
        return Joined([[head], self])


@dataclass(frozen=True, eq=False)
class Family(Collection):
    """At each index of a finite sort, `count(index)` copies of `item(index)`."""

    sort: z3.SortRef
    item: Any
    count: Any

    def any_index(self):
        return Index(z3.FreshConst(self.sort))

    def __getitem__(self, index):
        if not isinstance(index, Index):
            raise Unproved("the code slices a collection of unknown size")
        if index.among not in (None, self.count):
            raise Unproved("the code takes a position in one collection for one in another")
        return self.item(index)

    def __contains__(self, value):
        return self.count(value) != 0 if self._are_indices else super().__contains__(value)

    @property
    def _are_indices(self):
        return getattr(self.item, "func", None) is _position

    def total(self):
        i = bound_index(self.sort)
        term = merged(lambda: count * self.item(i) if (count := self.count(i)) != 0 else 0)
        return Real(bind("sum", i.term, term))

    def size(self):
        return _size(self.sort, self.count)

    def indices(self):
        return replace(self, item=partial(_position, self.count))

    def each(self, f):
        return replace(self, item=lambda i: f(self.item(i)))

    def each_pair(self, f, other):
        i = bound_index(self.sort)
        if not merged(lambda: self.count(i)).eq(merged(lambda: other.count(i))):
            raise Unproved("the code pairs collections that need not have one length")
        return replace(self, item=lambda i: f(self.item(i), other.item(i)))

    def those(self, test):
        def count(i):
            return copies if (copies := self.count(i)) != 0 and test(self.item(i)) else 0

        return replace(self, count=count)

    def repeated(self, counts):
        return Copies(self.sort, self.item, lambda i: self.count(i) * counts.item(i))

    def argmin(self, f):
        return self.item(self._argmin(f))

    def some(self, test):
        passing = self.those(test)
        witness = passing._argmin(lambda _: 0)
        # Merged, or the rest of the proof would run again for each branch inside the test.
        return Real(merged(lambda: passing.count(witness))) != 0

    def as_set(self):
        return Set(self.sort, self.item, self.count)

    def table(self, f):
        # Equal keys would merge, so only keys that are their own indices can still be counted.
        return Table(self if self._are_indices else self.as_set(), f)

    def _argmin(self, f):
        i = bound_index(self.sort)
        is_item = formula(lambda: self.count(i) != 0)
        key = merged(lambda: f(self.item(i)) if self.count(i) != 0 else 0)
        return Index(bind("argmin", i.term, is_item, key))


class Set(Family):
    def total(self):
        raise Unproved("the code sums over a set, which drops repeats")

    size = total


class Copies(Family):
    def table(self, f):
        return self.as_set().table(f)


class Joined(Collection):
    """One collection after another. `parts` is a list of them, or a Family."""

    def __init__(self, parts):
        self.parts = parts

    def total(self):
        return total(each(total, self.parts))

    def size(self):
        return total(each(size, self.parts))

    def indices(self):
        return self.each(lambda _: None)  # An index of these serves in messages only.

    def each(self, f):
        return Joined(each(lambda part: each(f, part), self.parts))

    def each_pair(self, f, other):
        return Joined(each_pair(lambda a, b: each_pair(f, a, b), self.parts, other.parts))

    def those(self, test):
        return Joined(each(lambda part: those(test, part), self.parts))

    def some(self, test):
        return some(lambda part: some(test, part), self.parts)


class Table(Collection):
    """A mapping from each of `keys` to `value(key)`. As a collection it is its keys."""

    def __init__(self, keys, value):
        self.keys, self.value = keys, value

    def apply(self, operation, *arguments):
        if operation is finite.transposed:
            return Table(self.keys, self._column)
        return self.keys.apply(operation, *arguments)

    def __contains__(self, key):
        return key in self.keys

    def __getitem__(self, key):
        return self.value(key)

    def get(self, key, default):
        return self.value(key) if key in self.keys else default

    def values(self):
        return each(self.value, self.keys)

    def _column(self, to):
        return Table(those(lambda row: to in self[row], self.keys), lambda row: self[row][to])


@cache
def _size(sort, count):
    return Family(sort, lambda _: 1, count).total()


def _unchanging(f):
    """`f` is called later than it would be on a list, so what it reads must be as it was."""
    before = _captured(f, {})

    def call(*arguments):
        if any(cell.cell_contents is not value for cell, value in before.values()):
            raise Unproved("the code changes a variable that a term of a sum reads")
        return f(*arguments)

    return call


def _captured(f, found):
    for cell in f.__closure__ or ():
        if id(cell) not in found:
            found[id(cell)] = cell, cell.cell_contents
            if isinstance(cell.cell_contents, FunctionType):
                _captured(cell.cell_contents, found)
    return found


def _position(among, index):
    return Index(index.term, among)


def any_indices(name):
    """1 to N, for any N of 1 or more."""
    return Family(z3.DeclareSort(name), partial(_position, None), lambda _: 1)


def any_indices_or_none(name):
    """1 to N, for any N of 0 or more."""
    return those(lambda n: function(f"has_{name}")(n) > 0, any_indices(name))
