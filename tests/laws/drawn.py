"""Draw a strategy's cases once, for each law that has it and for their wrong variants."""

from hypothesis import given, settings

from learnlaws.laws.law import Cases

_DRAWN = {}


def search(law, check):
    """Let Hypothesis call `check` on the law's usual cases, and shrink one on which it raises."""
    most = settings().max_examples
    if isinstance(law.cases, Cases):
        # No more than the verifier draws. Those that end are costly, such as a million rows.
        most = min(most, law.cases.count(law.about, 100)) if law.cases.is_endless else 3

    @given(law.strategy)
    @settings(max_examples=most)
    def each(case):
        check(case)

    each()


def usual_cases(law):
    key = law.id if isinstance(law.cases, Cases) else law.cases
    if key not in _DRAWN:
        search(law, (cases := []).append)
        _DRAWN[key] = cases
    return _DRAWN[key]
