"""The operations on collections, on plain ones and on those of a proof."""

from types import SimpleNamespace

import pytest

from learnlaws.definitions.game import DISGUISE, check_profile
from learnlaws.definitions.game.profile import as_classifier
from learnlaws.exact import finite
from learnlaws.exact.collections import listed, mapped, set_of


class Hidden(finite.Symbolic):
    """As in a proof, the items can be reached through the operations alone."""

    def __init__(self, items):
        self._items = items

    def apply(self, operation, *arguments):
        assert None not in arguments
        at = {finite.repeated: 0, finite.each_pair: 1}.get(operation, len(arguments))
        return operation(*arguments[:at], self._items, *arguments[at:])


ANSWERS = [
    (finite.total, 1),
    (finite.size, 3),
    (finite.indices, range(3)),
    (finite.first, 3),
    (finite.least, -4),
    (finite.greatest, 3),
    (finite.as_tuple, (3, -4, 2)),
    (finite.as_set, {2, 3, -4}),
    (lambda xs: finite.each(abs, xs), [3, 4, 2]),
    (lambda xs: finite.each_pair(pow, xs, [2, 1, 0]), [9, -4, 1]),
    (lambda xs: finite.those(lambda x: x > 0, xs), [3, 2]),
    (lambda xs: finite.argmin(abs, xs), 2),
    (lambda xs: finite.some(lambda x: x > 3, xs), False),
    (lambda xs: finite.prepended(7, xs), [7, 3, -4, 2]),
    (lambda xs: finite.repeated(xs, [2, 0, 1]), [3, 3, 2]),
    (lambda xs: finite.table(abs, xs), {3: 3, -4: 4, 2: 2}),
]


@pytest.mark.parametrize(("operation", "answer"), ANSWERS)
def test_an_operation_gives_one_answer_on_both(operation, answer):
    assert operation([3, -4, 2]) == operation(Hidden([3, -4, 2])) == answer


def test_a_table_with_gaps_is_transposed():
    rows = {"a": {"b": 1}, "b": {}}
    assert finite.transposed(rows) == finite.transposed(Hidden(rows)) == {"a": {}, "b": {"a": 1}}


@pytest.mark.parametrize("operation", [lambda *both: finite.each_pair(pow, *both), finite.repeated])
def test_unequal_lengths_are_refused(operation):
    with pytest.raises(ValueError, match="shorter"):
        operation([1, 2], [1])


def test_an_entry_is_a_mapping_of_one_key():
    assert finite.entry("a", 1) == {"a": 1}
    position = Hidden("a")
    position.apply = lambda operation, value: operation("a", value)
    assert finite.entry(position, 1) == {"a": 1}


@pytest.mark.parametrize(
    ("read", "given"), [(listed, [1]), (set_of, frozenset([1])), (mapped, {1: 2})]
)
def test_a_plain_collection_is_not_copied(read, given):
    assert read(given, "it") is given


def test_the_collections_of_a_proof_are_read_through_the_operations():
    assert listed(Hidden([3, 3]), "it") == [3, 3]
    assert as_classifier(Hidden([3, 3])) == {3}
    assert check_profile(DISGUISE, SimpleNamespace(flag=Hidden(None))) is None
