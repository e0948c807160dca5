from statistics import mean

import pytest
from hypothesis import given, reject, settings

from learnlaws.laws.failures import Inapplicable
from learnlaws.laws.law import Cases
from learnlaws.laws.registry import all_laws
from tests.laws.informative import COULD_FAIL, could_fail

LEAST_SHARE = 0.15


@pytest.mark.parametrize("law", all_laws().values(), ids=lambda law: law.id)
def test_the_definition_obeys_its_law(law):
    # These are a few costly cases, such as a million rows, and not a space to search.
    is_few = isinstance(law.cases, Cases) and not law.cases.is_endless
    informative = []

    @given(law.strategy)
    @settings(max_examples=3 if is_few else settings().max_examples)
    def check(case):
        try:
            sides = law.sides(law.about, case)
        except Inapplicable:
            reject()
        assert sides.hold, sides
        informative.append(could_fail(law, case, sides))

    check()
    share = min(map(mean, zip(*informative, strict=True)))
    print(f"{law.id}: {share:.0%} of {len(informative)} cases could have failed")
    assert share >= LEAST_SHARE, "the law holds, but on cases that are nearly all empty"


def test_no_check_of_cases_is_for_a_law_that_does_not_exist():
    assert set(COULD_FAIL) <= set(all_laws())
