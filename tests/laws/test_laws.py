import pytest
from hypothesis import given

from learnlaws.laws.registry import all_laws


@pytest.mark.parametrize("law", all_laws().values(), ids=lambda law: law.id)
def test_the_definition_obeys_its_law(law):
    @given(law.cases)
    def check(case):
        sides = law.sides(law.about, case)
        assert sides.hold, sides

    check()
