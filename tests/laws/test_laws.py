import pytest
from hypothesis import given, reject, settings

from learnlaws.laws.failures import Inapplicable
from learnlaws.laws.law import Cases
from learnlaws.laws.registry import all_laws


@pytest.mark.parametrize("law", all_laws().values(), ids=lambda law: law.id)
def test_the_definition_obeys_its_law(law):
    # These are a few costly cases, such as a million rows, and not a space to search.
    is_few = isinstance(law.cases, Cases) and not law.cases.is_endless

    @given(law.strategy)
    @settings(max_examples=3 if is_few else settings().max_examples)
    def check(case):
        try:
            sides = law.sides(law.about, case)
        except Inapplicable:
            reject()
        assert sides.hold, sides

    check()
