"""Costs as they are typed."""

import pytest

from learnlaws.definitions.costs import Costs
from learnlaws.files.costs import read_costs


@pytest.mark.parametrize("text", ["1,50", "fp=1,fn=50", "fn=50,fp=1", " FN = 5e1 , Fp =2/2 "])
def test_a_false_positive_is_a_false_accept(text: str) -> None:
    assert read_costs(text) == Costs(false_accept=1, false_reject=50) == Costs(fn=50, fp=1)


@pytest.mark.parametrize(
    "text", ["fp=1", "fp=1,50", "1,fn=50", "fp=1,fp=2", "fp=1,fn=2,fp=3", "tp=1,fn=2", "1,2,3", ""]
)
def test_other_forms_are_refused(text: str) -> None:
    with pytest.raises(ValueError, match="such as fp=5,fn=1 or 5,1; not"):
        read_costs(text)


def test_a_bad_cost_is_named_as_it_was_given() -> None:
    with pytest.raises(ValueError, match="fn must not be negative"):
        read_costs("fn=-1,fp=1")
