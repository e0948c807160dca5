"""Collections of unknown size: what each operation of `exact.finite` means for them."""

import sys
from functools import cache, partial
from types import FunctionType

import z3

from learnlaws.exact import finite
from learnlaws.exact.finite import each, each_pair, size, some, those, total
from learnlaws.symbolic.unknown import Unknown
from proofs.engine.branches import Index, Real, bound_index, formula, function, merged, term_of
from proofs.engine.facts import Unproved, follows, fresh
from proofs.engine.terms import bind
from proofs.engine.trusted import refuse_handlers


class Collection(Unknown, finite.Symbolic):
    """Code that would read the items one by one, or count them with `len`, has no proof."""

    description = "a collection of unknown size"
    stands_for = list, tuple, range, frozenset, dict
    kind = list

    @property
    def __class__(self):
        """So `isinstance` answers as it would for the real collection."""
        caller = sys._getframe(1)
        if caller.f_code.co_name == "__instancecheck__":  # An abstract class also asks `type`.
            asked = caller.f_locals["cls"]
            if issubclass(type(self), asked) and not issubclass(self.kind, asked):
                raise Unproved(f"the code tests the type of {self.description}")
        return self.kind

    def apply(self, operation, *arguments):
        refuse_handlers()
        if not hasattr(type(self), operation.__name__):
            raise Unproved(f"`{operation.__name__}` is not modelled on a {type(self).__name__}")
        given = (_unchanging(a) if isinstance(a, FunctionType) else a for a in arguments)
        return getattr(self, operation.__name__)(*given)

    def __iter__(self):
        raise Unproved(f"the code iterates over {self.description}")

    def __len__(self):
        raise Unproved(f"the code takes the length of {self.description}")

    def __getitem__(self, index):
        raise Unproved(f"the code slices {self.description}, or singles out an item")

    def __setitem__(self, *arguments):
        raise Unproved(f"the code changes {self.description}")

    __delitem__ = __setitem__

    def __contains__(self, value):
        return some(lambda item: item == value, self)

    def but(self, **changes):
        """A changed copy, which stands for a list unless it is given another `kind`."""
        other = object.__new__(type(self))
        vars(other).update(vars(self) | {"kind": list} | changes)
        return other

    def as_tuple(self):
        return self.but(kind=tuple)

    def prepended(self, head):
        return Joined([[head], self])

    def table(self, f):
        return Table(self.as_keys(), f)


class Family(Collection):
    """At each index of a finite sort, `copies(index)` of `item(index)`."""

    has_copies = False  # Unless it has, `copies` is 0 or 1.
    merger = None  # The set or dict in which equal items were merged, which `copies` does not show.
    order = None  # A function of the index. With it, the order is any that those values determine.

    def __init__(self, index_sort, item, copies):
        self.index_sort, self.item, self.copies = index_sort, item, copies

    def any_index(self):
        """Any index of the sort, even one that a filter has dropped."""
        return Index(fresh(self.index_sort))

    @property
    def is_whole(self):
        return self.copies is _once

    def has(self, index):
        return formula(lambda: self.copies(index) != 0)

    def __getitem__(self, index):
        refuse_handlers()
        if not isinstance(index, Index) or (self.merger and index.among):
            return super().__getitem__(index)
        index.check_is_among(self.index_sort, self.copies)
        return self.item(index)

    def __contains__(self, value):
        if not (self._are_indices and isinstance(value, Index)):
            return super().__contains__(value)
        value.check_is_among(self.index_sort, among=self.item.args[0])
        return self.copies(value) != 0

    @property
    def _are_indices(self):
        return getattr(self.item, "func", None) is _position

    def total(self):
        self._check_is_countable()
        i = bound_index(self.index_sort)
        term = merged(lambda: copies * self.item(i) if (copies := self.copies(i)) != 0 else 0)
        return Real(bind("sum", i.term, term))

    def size(self):
        self._check_is_countable()
        return _size(self.index_sort, self.copies)

    def indices(self):
        self._check_is_countable()
        return self.but(item=partial(_position, self.copies, self.has_copies), kind=range)

    def each(self, f):
        return self.but(item=lambda i: f(self.item(i)))

    def each_pair(self, f, other):
        other = self._aligned(other)
        return self.but(item=lambda i: f(self.item(i), other.item(i)))

    def those(self, test):
        def copies(i):
            return before if (before := self.copies(i)) != 0 and test(self.item(i)) else 0

        return self.but(copies=copies)

    def repeated(self, counts):
        self._check_is_countable()
        counts, n = self._aligned(counts), self.any_index()

        def copies(i):
            return before * counts.item(i) if (before := self.copies(i)) != 0 else 0

        if not follows(merged(lambda: copies(n)) >= 0):
            raise Unproved("the code may ask for a negative number of copies")
        return self.but(copies=copies, has_copies=True)

    def argmin(self, f):
        return self.item(self._argmin(f))

    def some(self, test):
        passing = self.those(test).but(order=None)
        witness = passing._argmin(lambda _: 0)
        # Merged, or the rest of the proof would run again for each branch inside the test.
        return Real(merged(lambda: passing.copies(witness))) != 0

    def as_keys(self):
        """Without repeats, as in a dict. Only items that are their own indices have none."""
        are_distinct = self._are_indices and not self.has_copies
        return self.but() if are_distinct else self.but(merger=object())

    def as_set(self, rule="set"):
        """Without repeats, in the order that this rule gives to these items."""

        def order(i):
            if (copies := self.copies(i)) == 0:
                return 0
            return function(f"!{rule}")(copies, self._order(i), _code_of(self.item(i)))

        return self.but(merger=object(), order=order, kind=frozenset)

    def _order(self, i):
        return self.order(i) if self.order else 0

    def _argmin(self, f):
        i = bound_index(self.index_sort)
        key = merged(lambda: f(self.item(i)) if self.copies(i) != 0 else 0)
        return Index(bind("argmin", i.term, self.has(i), key, merged(lambda: self._order(i))))

    def _aligned(self, other):
        """The other collection, once it is shown to have an item wherever this has."""
        other, i = other.keys if isinstance(other, Table) else other, bound_index(self.index_sort)
        if not (
            isinstance(other, Family)
            and (other.index_sort, other.merger) == (self.index_sort, self.merger)
            and merged(lambda: self.copies(i)).eq(merged(lambda: other.copies(i)))
        ):
            raise Unproved("the code pairs collections that need not have one length")
        return other

    def _check_is_countable(self):
        if self.merger:
            raise Unproved("the code counts or sums over a set or a dict, which drops repeats")


class Joined(Collection):
    """One collection after another. `parts` is a list of them, or a Family."""

    def __init__(self, parts):
        self.parts = parts

    def total(self):
        return total(each(total, self.parts))

    def size(self):
        return total(each(size, self.parts))

    def indices(self):
        return self.each(lambda _: Unknown()).but(kind=range)  # They serve in messages only.

    def each(self, f):
        return Joined(each(lambda part: each(f, part), self.parts))

    def each_pair(self, f, other):
        other = other.keys if isinstance(other, Table) else other
        if not isinstance(other, Joined):
            raise Unproved("the code pairs collections that need not have one length")
        return Joined(each_pair(lambda a, b: each_pair(f, a, b), self.parts, other.parts))

    def those(self, test):
        return Joined(each(lambda part: those(test, part), self.parts))

    def some(self, test):
        return some(lambda part: some(test, part), self.parts)

    def as_keys(self):
        return Merged(self)


class Single(Collection):
    """At most one item, so none that a dict would have to compare by its hash."""

    def __init__(self, items):
        self.known = items

    def apply(self, operation, *arguments):
        if operation is finite.each_pair:
            f, other = arguments
            other = other.keys if isinstance(other, Table) else other
            return Single(each_pair(f, self.known, other.known if type(other) is Single else other))
        if operation in (each, those):
            return Single(operation(*arguments, self.known))
        if operation in (total, size, some):
            return operation(*arguments, self.known)
        return super().apply(operation, *arguments)

    def as_keys(self):
        return self.but()


class Merged(Collection):
    """What is left of a `Joined` once its repeats are dropped: it can only be searched."""

    def __init__(self, items):
        self.items_with_repeats = items

    def each(self, f):
        return Merged(each(f, self.items_with_repeats))

    def some(self, test):
        return some(test, self.items_with_repeats)


class Table(Collection):
    """A mapping from each of `keys` to `value(key)`. As a collection it is its keys."""

    kind = dict

    def __init__(self, keys, value):
        self.keys, self.value = keys, value

    def apply(self, operation, *arguments):
        if operation is finite.transposed:
            refuse_handlers()
            return Table(self.keys, self._column)
        return self.keys.apply(operation, *arguments)

    def __contains__(self, key):
        return key in self.keys

    def __getitem__(self, key):
        refuse_handlers()
        return self.value(key)

    def get(self, key, default=None):
        return self.value(key) if key in self.keys else default

    def values(self):
        return each(self.value, self.keys).but(kind=type({}.values()))

    def _column(self, to):
        def has(row):
            entries = self.value(row)
            return (type(entries) is not dict or entries) and to in entries  # Even {} would hash.

        return Table(those(has, self.keys), lambda row: self[row][to])


@cache
def _size(index_sort, copies):
    return Family(index_sort, lambda _: 1, copies).total()


def _code_of(item):
    """A number that is the same only for the same item."""
    if type(item) is tuple:
        return function(f"!tuple{len(item)}")(*map(_code_of, item))
    is_position = isinstance(item, Index) and item.among in (None, _once)
    return function("!position")(item) if is_position else Real(term_of(item))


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


def _position(among, has_copies, index):
    return Index(index.term, among, has_copies)


def _once(index):
    return 1


def any_indices(name):
    """1 to N, for any N of 1 or more."""
    return Family(z3.DeclareSort(name), partial(_position, _once, False), _once)


def any_indices_or_none(name):
    """1 to N, for any N of 0 or more."""
    return those(lambda n: function(f"has_{name}")(n) > 0, any_indices(name))
