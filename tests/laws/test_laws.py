from contextlib import suppress
from statistics import mean

import pytest
from hypothesis import Phase, settings

from learnlaws.laws.failures import Inapplicable
from learnlaws.laws.registry import all_laws
from tests.laws.drawn import search, usual_cases
from tests.laws.informative import COULD_FAIL, could_fail

LEAST_SHARE = 0.15


@pytest.mark.parametrize("law", all_laws().values(), ids=lambda law: law.id)
def test_the_definition_obeys_its_law(law):
    informative = []

    def check(case):
        with suppress(Inapplicable):
            sides = law.sides(law.about, case)
            assert sides.hold, sides
            informative.append(could_fail(law, case, sides))

    cases = usual_cases(law)
    try:
        for case in cases:
            check(case)
    except Exception:
        if Phase.shrink in settings().phases:
            search(law, check)  # This raises too, with a smaller case.
        raise
    assert len(informative) >= 2 / 3 * len(cases), "the law applies to too few of its cases"
    share = min(map(mean, zip(*informative, strict=True)))
    print(f"{law.id}: {share:.0%} of {len(informative)} cases could have failed")
    if settings().derandomize:  # On a fresh seed, some law's share is low by chance.
        assert share >= LEAST_SHARE, "the law holds, but on cases that are nearly all empty"


def test_no_check_of_cases_is_for_a_law_that_does_not_exist():
    assert set(COULD_FAIL) <= set(all_laws())
