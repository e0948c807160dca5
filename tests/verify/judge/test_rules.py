"""Each rule of the judge, on plain callables: with the rule, and on the nearest case without it."""

import math
import sys
from dataclasses import astuple, replace

import pytest

from learnlaws.laws.failures import Failure
from learnlaws.laws.law import Harmless
from learnlaws.verify.judge.answers import PRECISION, OutputKey
from learnlaws.verify.judge.judge import (
    IGNORED,
    QUICK,
    VACUOUS,
    CaseResult,
    Fault,
    Judge,
    JudgeBudget,
)
from learnlaws.verify.judge.noise import Trial
from tests.verify.judge.subjects import (
    ESTIMATOR,
    FUNCTION,
    LABEL,
    VALUE,
    answer,
    is_fault,
    judge,
    judged,
    noisy,
    pair,
    when,
)


class TestScale:
    @pytest.mark.parametrize("unit", [1e-15, 1, 1e15])
    def test_a_steady_gap_is_a_fault_in_any_unit_and_rounding_is_not(self, unit):
        assert is_fault(unit * (1 + 1e-8), unit)
        assert judged(unit * (1 + 1e-14), unit) == CaseResult("agreed")

    @pytest.mark.parametrize(("bits", "about"), [(64, 1e-12), (32, 1e-6), (16, 4e-3)])
    def test_fewer_bits_round_more(self, bits, about):
        assert not is_fault(answer(1 + 0.8 * about, precision=PRECISION[bits]), 1.0)
        assert is_fault(answer(1 + 1.2 * about, precision=PRECISION[bits]), 1.0)

    def test_a_fault_has_its_place_its_size_and_the_seed_that_shows_it(self):
        assert astuple(judged(0.0, 1.0)) == (((VALUE, None), 1, 1), range(1), 0)

    def test_zero_is_rounded_at_the_size_of_ordinary_answers(self):
        assert not is_fault(answer(1e-17, scales={"value": 1}), 0.0)
        assert is_fault(answer(1e-17, scales={"value": 1e-16}), 0.0)

    def test_a_large_output_hides_no_gap_in_a_small_one(self):
        small = OutputKey("small")
        assert is_fault({VALUE: 1e20, small: 1.0}, {VALUE: 1e20, small: 2.0})

    def test_nan_equals_nan_and_nothing_else(self):
        assert not is_fault({VALUE: math.nan, LABEL: 1.0}, {VALUE: float("nan"), LABEL: 1.0})
        assert is_fault(math.nan, 1.0)

    def test_an_infinity_equals_itself_and_hides_nothing_beside_it(self):
        first, second = OutputKey("value", (0,)), OutputKey("value", (1,))
        assert not is_fault({first: math.inf, second: 1.0}, {first: math.inf, second: 1 + 1e-15})
        assert is_fault({first: math.inf, second: 1.0}, {first: math.inf, second: 2.0})
        assert is_fault(1.0, math.nan)

    def test_only_shared_keys_are_compared(self):
        assert not is_fault({VALUE: 1.0, LABEL: 5.0}, {VALUE: 1.0})
        assert judged({VALUE: 1.0, LABEL: "a"}, {VALUE: 1 + 1e-15, LABEL: "a"}) == CaseResult(
            "agreed"
        )

    def test_at_most_has_one_side(self):
        assert not is_fault(1.0, 2.0, at_most=True)
        assert is_fault(2.0, 1.0, at_most=True)

    def test_a_gap_can_be_left_unjudged(self):
        ignored = "undefined", "its gap was not looked into", ""
        assert astuple(judged(4.0, 3.1, ignoring=0.25)) == ignored
        assert is_fault(4.0, 3.0, ignoring=0.25)

    def test_and_so_can_a_narrow_one_beside_wide_noise(self):
        left = when("stretch", {VALUE: 1.0, LABEL: 1.01}, {VALUE: 2.0, LABEL: 1.01})
        assert judged(left, {VALUE: 1.0, LABEL: 1.0}, ignoring=0.25) == IGNORED


class TestControl:
    def test_a_case_counts_only_if_it_could_have_failed(self):
        assert judged(1.0, 1.0, control=1.0) == CaseResult(
            "vacuous", "the weights made no difference"
        )
        assert judged(1.0, 1.0, control=1 + 3e-12) == VACUOUS
        assert judged(1.0, 1.0, control=1.5) == CaseResult("agreed")

    def test_noise_counts_as_agreement_only_far_below_the_effect_of_the_weights(self):
        left = when("stretch", 1.0, 1 + 1e-6)
        assert judged(left, 1.0, control=1.5) == CaseResult("agreed", "rounding")
        assert judged(left, 1.0, control=1 + 2e-5) == CaseResult("noise", "rounding")

    @pytest.mark.parametrize(
        ("left", "control", "category"),
        [(127.0, 27.0, "agreed"), (127.0, 28.0, "noise"), (126.0, -128.0, "noise")],
        ids=["101 times as far", "100 times", "no effect counts as more than the whole answer"],
    )
    def test_far_is_over_a_hundred_times(self, left, control, category):
        def unperturbed(trial):
            return {Trial(): control}[trial]

        assert judged(when("stretch", 128.0, left), 128.0, control=unperturbed).category == category


class TestLabels:
    def sides(self, margin, score):
        left = answer({LABEL: "a", VALUE: 0.5}, margins={LABEL: margin})
        return lambda trial: left, when(
            "stretch", {LABEL: "b", VALUE: 0.5}, {LABEL: "b", VALUE: score}
        )

    def test_a_label_that_follows_noisy_scores_is_no_fault(self):
        assert not is_fault(*self.sides(margin=1e-7, score=0.5 + 1e-7))

    def test_a_label_with_a_clear_lead_is_one_although_the_scores_are_noisy(self):
        assert judged(*self.sides(margin=1e-3, score=0.5 + 1e-7)).gap.feature.key == LABEL

    def test_noise_in_the_widest_gap_excuses_no_other_output(self):
        left = when("stretch", {VALUE: 1.0, LABEL: 1.01}, {VALUE: 2.0, LABEL: 1.01})
        assert judged(left, {VALUE: 1.0, LABEL: 1.0}).gap.feature.key == LABEL


class TestPerturbations:
    @pytest.mark.parametrize(
        ("change", "harmless", "cause"),
        [
            ("stretch", Harmless.ROUNDING, "rounding"),
            ("jitter", Harmless.TIES, "ties"),
            ("shuffle", Harmless.ORDER, "row order"),
        ],
    )
    def test_a_change_excuses_only_where_it_is_harmless(self, change, harmless, cause):
        left = when(change, 1.0, 2.0)
        assert judged(left, 1.0, harmless=harmless) == CaseResult("noise", cause)
        assert judged(1.0, left, harmless=harmless) == CaseResult("noise", cause)
        assert is_fault(left, 1.0, harmless=Harmless.NOTHING)

    def test_no_experiment_is_run_that_is_not_harmless(self):
        trials = []
        judged(lambda trial: trials.append(trial) or 1 + 1e-6, 1.0, harmless=Harmless.NOTHING)
        assert trials == [Trial()]
        judged(lambda trial: trials.append(trial) or 2.0, 1.0, harmless=Harmless.ROUNDING)
        assert not any(trial.draw or trial.tightening or trial.shuffle for trial in trials)

    def test_a_tie_by_position_is_excused_only_where_that_is_harmless(self):
        sides = when("jitter", 1.0, 2.0), when("shuffle", 2.0, 1.0)
        assert is_fault(*sides, harmless=Harmless.ROUNDING)

    def test_any_other_order_may_give_one_and_the_same_answer(self):
        found = judged(lambda trial: 1.0 if trial.size else 2.0, 1.0, harmless=Harmless.ORDER)
        assert found == CaseResult("noise", "row order")

    def test_a_subject_that_refuses_a_large_step_gets_a_small_one(self):
        def left(trial):
            return (
                Failure("refused", "it") if trial.size > 1e-5 else when("stretch", 1.0, 2.0)(trial)
            )

        assert not is_fault(left, 1.0)

    def test_rounding_is_tried_again_where_jitter_only_leaves_a_special_case(self):
        def left(trial):
            is_lucky = trial.stretch and trial.direction == 8 and trial.size > 0
            return 1.0 if trial.size and (trial.jitter or is_lucky) else 2.0

        assert judged(left, 1.0, harmless=ESTIMATOR) == CaseResult("noise", "rounding")

    def test_a_move_excuses_from_a_tenth_of_the_gap(self):
        assert not is_fault(when("stretch", 19.0, 20.0), 10.0)
        assert is_fault(when("stretch", 19.01, 20.0), 10.0)

    @pytest.mark.parametrize(("left", "stands"), [(999.0, False), (998.99, True)])
    def test_a_gap_up_to_a_thousandth_that_jitter_moves_is_rounding(self, left, stands):
        assert is_fault(when("jitter", 1000.0, left), 1000.0, harmless=Harmless.ROUNDING) == stands

    @pytest.mark.parametrize("moved", [math.inf, {LABEL: 1.0}], ids=["infinite", "gone"])
    def test_a_value_that_a_change_takes_away_is_unstable(self, moved):
        assert not is_fault(when("stretch", moved, 2.0), 1.0)

    @pytest.mark.parametrize(
        "left",
        [when("stretch", Failure("refused", "it"), 2.0), lambda trial: 2 + 1e6 * trial.size],
        ids=["refuses", "responds smoothly"],
    )
    def test_the_right_side_is_tried_whatever_the_left_does(self, left):
        assert not is_fault(left, when("stretch", 2.0, 1.0), harmless=Harmless.ROUNDING)

    def test_a_smooth_response_is_no_noise(self):
        assert is_fault(lambda trial: (1 + 1e-8) * (1 + trial.size), lambda trial: 1 + trial.size)

    def test_a_move_on_a_late_turn_is_found_unless_in_haste(self):
        def left(trial):
            return 1.0 if trial.direction == 9 and trial.size > 0 else 2.0

        assert not is_fault(left, 1.0)
        assert is_fault(left, 1.0, directions=QUICK)

    def test_a_special_case_of_the_code_is_no_noise(self):
        for harmless in Harmless.TIES, FUNCTION | Harmless.TIES:
            assert is_fault(lambda trial: 1.0 if trial.size else 2.0, 1.0, harmless=harmless)
        assert not is_fault(lambda trial: 1.0 if trial.size and trial.direction != 40 else 2.0, 1.0)

    @pytest.mark.parametrize(
        "left",
        [
            lambda trial: 1.0 if abs(trial.size) > 1e-5 else 2.0,
            lambda trial: 1 + trial.size if trial.size else 1.0002,
        ],
        ids=["a small step stays on it", "a large step hides it"],
    )
    def test_a_special_case_is_seen_at_either_size_of_step(self, left):
        assert is_fault(left, lambda trial: 1 + trial.size, harmless=Harmless.TIES)

    def test_a_threshold_is_no_special_case_although_one_entry_agrees_on_both_sides_of_it(self):
        first, second = OutputKey("value", (0,)), OutputKey("value", (1,))

        def left(trial):
            return {first: 2.0 if trial.size else 2.1, second: 1.0 if trial.size >= 0 else 1.05}

        assert not is_fault(left, {first: 2.0, second: 1.0})

    def test_a_pole_is_no_special_case(self):
        assert not is_fault(lambda trial: 1 / (trial.size or 1e-16), 1.0)
        assert not is_fault(lambda t: 1 / t.size if t.size else Failure("undefined", "it"), 1.0)

    def test_a_failure_that_any_stretch_ends_is_a_pole_only_where_weights_are_inexact(self):
        sides = lambda trial: 0.0 if trial.size else Failure("undefined", "it"), 0.0
        assert not is_fault(*sides, harmless=FUNCTION | Harmless.TIES)
        assert is_fault(*sides)

    def test_reordering_a_subject_that_has_been_seen_to_be_random_is_chance(self):
        ours = judge(ESTIMATOR)
        ours.judge(pair(noisy(1, 1, "left"), noisy(1, 1, "right")))
        assert ours.judge(pair(when("shuffle", 1.0, 2.0), 1.0)) == CaseResult("noise", "chance")

    def test_a_functions_tie_broken_two_ways_is_a_fault(self):
        assert is_fault(when("jitter", 1.0, 2.0), 1.0)

    def test_unless_position_decides_it(self):
        right = when("shuffle", 2.0, 1.0)
        assert judged(when("jitter", 1.0, 2.0), right) == CaseResult("noise", "ties")
        assert is_fault(2.0, right)

    @pytest.mark.parametrize(
        ("directions", "moved", "is_rounding"),
        [({1}, 11, True), ({22}, 11, True), ({5}, 10.99, False), (range(1, 99), 20, False)],
        ids=["at once", "late", "too little", "once and for all"],
    )
    def test_or_it_flips_back_and_forth_as_the_table_is_repeated(
        self, directions, moved, is_rounding
    ):
        def repeated(trial):
            return float(moved if trial.repeat and trial.direction in directions else 10)

        tied = when("jitter", 10.0, 20.0)
        for found in judged(tied, repeated), judged(repeated, tied):
            assert (
                found == CaseResult("noise", "rounding")
                if is_rounding
                else isinstance(found, Fault)
            )
        assert is_fault(20.0, repeated)

    def test_one_flip_of_each_side_is_no_rounding(self):
        def side(tied, first):
            return lambda t: 3.0 if t.repeat and t.direction else when("jitter", tied, first)(t)

        assert is_fault(side(1.0, 2.0), side(1.0, 1.0))

    @pytest.mark.parametrize(
        ("response", "late", "stands"),
        [(1e-9, 0, True), (0, 0, False), (1e-9, 0.99, True), (1e-9, 1, False)],
        ids=["smooth", "its weights cannot be varied", "a small jump", "a sum is at a tie"],
    )
    def test_a_stretch_that_takes_a_value_off_a_threshold_shows_no_rounding(
        self, response, late, stands
    ):
        def left(trial):
            if trial.weights_only and trial.size > 0:
                return 20.0 + {1: response, 23: late}.get(trial.direction, 0)
            return when("stretch", 10.0, 20.0)(trial)

        assert is_fault(left, 10.0, harmless=Harmless.ROUNDING) == stands
        assert judged(left, 10.0, harmless=ESTIMATOR) == CaseResult("noise", "rounding")
        assert judged(left, 19.99, harmless=Harmless.ROUNDING).cause == "rounding"

    def test_a_coarsely_rounded_answer_is_no_tie(self):
        def thousandths(trial):
            return round(1 / 3 + trial.jitter * trial.size * (trial.direction + 1) / 5, 3)

        assert judged(thousandths, 1 / 3).cause == "rounding"

    def test_row_order_never_counts_as_agreement(self):
        found = judged(when("shuffle", 1.0, 1 + 1e-6), 1.0, control=2.0, harmless=ESTIMATOR)
        assert found == CaseResult("noise", "row order")

    @pytest.mark.parametrize(
        ("category", "stands"), [("refused", True), ("undefined", False), ("crashed", False)]
    )
    def test_nan_under_a_perturbation_shows_an_unstable_case(self, category, stands):
        assert is_fault(when("stretch", Failure(category, "it"), 2.0), 1.0) == stands


class TestTolerance:
    @pytest.mark.parametrize(
        ("left", "stands"),
        [
            ((1.1, 1.0, 1.0), False),  # it closes
            ((1.3, 1.2, 1.0), False),  # at the second tightening
            ((1.3, 1.25, 1.2), False),  # it is still moving
            ((1 + 1e-6, 1 + 1e-6, 1.0), False),  # it was below even the first tightened tolerance
            ((1.3, 1.4, 1.5), True),  # it moves away
            ((1.5, 0.5, 1.5), False),  # it swings about the other side
            ((1 + 1e-6, 1 + 2e-6, 1 + 3e-6), False),  # a slight gap may be far below the tolerance
            ((1.3, 1.2, 1.2), True),  # it settles elsewhere
            ((1.1, 1.1, 1.0), True),  # a wide gap that a tightening leaves as it is
            ((1.1, Failure("refused", "it"), 1.0), True),
        ],
    )
    def test_tightening(self, left, stands):
        assert is_fault(lambda trial: left[trial.tightening], 1.0) == stands
        assert is_fault(lambda trial: left[trial.tightening], 1.0, harmless=Harmless.ROUNDING)

    def test_a_gap_may_widen_while_both_sides_are_moving(self):
        assert not is_fault(lambda t: 2.0 + t.tightening, lambda t: 1 + t.tightening / 100)

    @pytest.mark.parametrize(("gap", "tightest"), [(0.1, 1), (1e-6, 2)])
    def test_a_costly_subject_is_tightened_twice_only_for_a_slight_gap(self, gap, tightest):
        seen = set()

        def left(trial):
            seen.add(trial.tightening)
            return 1 + gap * (1 - trial.tightening / 4)

        Judge(FUNCTION, JudgeBudget(directions=4, draws=2, tightenings=1)).judge(pair(left, 1.0))
        assert max(seen) == tightest

    def test_haste_leaves_out_the_tightening_until_it_has_helped(self):
        ours, sides = judge(), pair(lambda trial: 1.0 if trial.tightening else 1.1, 1.0)
        for _ in range(2):
            assert isinstance(ours.judge(sides, directions=QUICK), Fault)
        assert isinstance(ours.judge(sides, directions=QUICK + 1), CaseResult)
        assert isinstance(ours.judge(pair(2.0, 1.0)), Fault)
        assert isinstance(ours.judge(sides, directions=1), CaseResult)

    def test_a_steady_subject_is_tightened_under_its_own_seed(self):
        def left(trial):
            return 1.0 if trial.tightening and not trial.draw else 2.0

        assert not is_fault(left, 1.0, harmless=Harmless.TOLERANCE)

    @pytest.mark.parametrize(("left", "stands"), [(54.0, False), (53.9, True)])
    def test_a_known_tolerance_excuses_up_to_ten_times_itself(self, left, stands):
        ours = replace(judge(), tolerance=1 / 64)
        assert isinstance(ours.judge(pair(left, 64.0)), Fault) == stands

    def test_a_sawtooth_excuses_a_gap_of_up_to_a_thousandth(self):
        def along(step):
            return answer(999.0 + step % 2), answer(1000.0)

        assert judge().has_fixed_tolerance(along, judged(999.0, 1000.0))
        assert not judge().has_fixed_tolerance(along, judged(998.99, 1000.0))

    def test_once_a_solver_was_seen_a_wider_sawtooth_counts_but_excuses_no_more(self):
        def along(step):
            return answer(990.0 + 10 * (step % 2)), answer(1000.0)

        ours = replace(judge(), tolerance=1e-7)
        assert not ours.has_fixed_tolerance(along, judged(989.9, 1000.0))
        assert ours.has_fixed_tolerance(along, judged(990.0, 1000.0))
        assert ours.tolerance == 1e-3

    @pytest.mark.parametrize(
        ("harmless", "shift", "refused"),
        [(Harmless.ROUNDING, 0, False), (FUNCTION, 1e-7, False), (FUNCTION, 0, True)],
        ids=["not harmless", "random", "it refuses the changed data"],
    )
    def test_a_sawtooth_excuses_nothing_where_it_shows_nothing(self, harmless, shift, refused):
        def along(step):
            return answer(Failure("refused", "it") if refused else 1 + step % 2 * 1e-7), answer(1.0)

        fault = replace(judged(1 + 1e-7, 1.0), shift=shift)
        assert not judge(harmless).has_fixed_tolerance(along, fault)

    @pytest.mark.parametrize(
        ("size", "gap_at", "answer_at", "excused"),
        [
            (1e-7, lambda step: 0.9 ** (step % 10), lambda step: 1.0, True),
            (1e-7, lambda step: 0.9**step, lambda step: 1.0, False),
            (1e-7, lambda step: 1 + step // 10, lambda step: 1.0 + step // 10, False),
            (1e-2, lambda step: 0.9 ** (step % 10), lambda step: 1.0, False),
            (1e-7, lambda step: 1 + step, lambda step: 1.0, False),
            (1e-7, lambda step: step % 2 / 1000, lambda step: 1.0, False),
        ],
        ids=["sawtooth", "smooth", "it jumps with the answer", "too wide", "steep", "tiny teeth"],
    )
    @pytest.mark.parametrize("unit", [1, 1e-6])
    def test_a_tolerance_that_cannot_be_set(self, size, gap_at, answer_at, excused, unit):
        def along(step):
            right = unit * answer_at(step)
            return answer(right + unit * size * gap_at(step)), answer(right)

        ours, sides = judge(), pair(unit * (1 + size), unit)
        assert ours.has_fixed_tolerance(along, ours.judge(sides)) == excused
        assert isinstance(ours.judge(sides), Fault) != excused
        assert isinstance(ours.judge(pair(1 + 100 * size, 1.0)), Fault)


class TestFailures:
    @pytest.mark.parametrize(
        "category", ["refused", "raised", "crashed", "undefined", "hung", "died"]
    )
    @pytest.mark.parametrize("what", ["weights must be positive", "did not converge", "oops"])
    def test_failing_on_one_side_is_a_fault_whatever_is_said(self, category, what):
        assert is_fault(Failure(category, what), 1.0)
        assert is_fault(1.0, Failure(category, what))

    def test_unless_an_experiment_has_excused_it(self):
        assert judged(Failure("refused", "it", "why"), 1.0) == CaseResult("undefined", "why", "it")

    @pytest.mark.parametrize(("category", "outcome"), [("crashed", "undefined"), ("hung", "lost")])
    def test_failing_on_both_sides_is_no_case(self, category, outcome):
        found = judged(Failure(category, "left"), Failure(category, "right"))
        assert found == CaseResult(outcome, "it failed on both sides", "left")

    def test_a_failure_that_rounding_ends_is_noise_but_a_hang_is_not_tried_again(self):
        raised, hung = (
            when("stretch", 1.0, Failure(category, "it")) for category in ("raised", "hung")
        )
        assert judged(raised, 1.0) == CaseResult("noise", "rounding")
        assert judged(hung, 1.0).gap == ((OutputKey("failure"), None), 1, 1)


class TestChance:
    def test_equal_distributions_agree_if_the_weights_stand_out(self):
        sides = noisy(1, 0.1, "left"), noisy(1, 0.1, "right")
        assert judged(*sides, control=noisy(2, 0.1, "control")) == CaseResult("agreed", "chance")
        assert judged(*sides, control=noisy(1, 0.1, "control")) == VACUOUS

    def test_a_shift_is_confirmed_on_seeds_that_did_not_raise_the_suspicion(self):
        ours, sides = judge(), pair(noisy(2, 0.1, "left"), noisy(1, 0.1, "right"))
        suspect = ours.judge(sides)
        confirmed = ours.confirm(sides, suspect)
        assert len(confirmed.draws) == 9
        assert not set(confirmed.draws) & set(suspect.draws)

    def test_a_suspicion_that_fresh_seeds_do_not_bear_out_is_dropped(self):
        def lucky(trial):
            return noisy(2 if trial.draw < 100 else 1, 0.1, "left")(trial)

        ours, sides = judge(), pair(lucky, noisy(1, 0.1, "right"))
        suspect = ours.judge(sides)
        assert isinstance(suspect, Fault)
        assert ours.confirm(sides, suspect) is None

    def test_each_further_test_needs_more_evidence(self):
        ours, sides = judge(), pair(noisy(2, 0.01, "left"), noisy(1, 0.01, "right"))
        suspect = ours.judge(sides)
        assert [len(ours.confirm(sides, suspect).draws) for _ in range(2)] == [9, 14]

    def test_a_gap_in_doubt_gets_more_seeds(self):
        found = [judged(noisy(1.15, 0.1, f"a{n}"), noisy(1, 0.1, f"b{n}")) for n in range(40)]
        assert sum(isinstance(each, Fault) and len(each.draws) > 8 for each in found) > 15

    @pytest.mark.parametrize("change", [Harmless.ROUNDING, Harmless.TIES])
    def test_two_seeds_that_agree_by_luck_make_no_fault_unless_in_haste(self, change):
        sides = lambda trial: 1.0 if trial.draw > 1 else 2.0, 1.0
        assert not is_fault(*sides, harmless=Harmless.SEED | change, directions=QUICK + 1)
        assert is_fault(*sides, harmless=Harmless.SEED | change, directions=QUICK)

    def test_a_seed_is_changed_on_late_turns_too(self):
        assert not is_fault(lambda trial: 1.0 if trial.draw == 7 else 2.0, 1.0)

    def test_a_seed_is_not_changed_where_that_is_not_harmless(self):
        assert not judged(noisy(1, 1, "a"), noisy(1, 1, "b"), harmless=Harmless.NOTHING).shift

    def test_failing_under_some_seeds_is_noise(self):
        def left(trial):
            return Failure("raised", "it") if trial.draw == 3 else noisy(2, 0.1, "left")(trial)

        assert judged(left, 1.0) == CaseResult("noise", "chance")

    def test_at_most_has_one_side_here_too(self):
        assert not is_fault(noisy(1, 0.1, "left"), 2.0, at_most=True)
        assert not is_fault(lambda trial: 1.0 if trial.draw else 2.5, 2.0, at_most=True)
        assert is_fault(noisy(3, 0.1, "left"), 2.0, at_most=True)
        assert is_fault(noisy(1, 0.1, "left"), 2.0)

    def test_a_random_subjects_tie_and_its_tolerance_are_noise(self):
        def tied(trial):
            return noisy(1 if trial.jitter and trial.size > 0 else 2, 0.01, "left")(trial)

        def loose(trial):
            return noisy(1 if trial.tightening else 2, 0.01, "left")(trial)

        assert judged(tied, 1.0, harmless=ESTIMATOR) == CaseResult("noise", "ties")
        assert judged(loose, 1.0) == CaseResult("noise", "solver tolerance")
        assert is_fault(tied, 1.0)
        assert is_fault(tied, 1.0, harmless=ESTIMATOR, directions=QUICK)
        assert is_fault(loose, 1.0, harmless=Harmless.SEED)
        assert is_fault(noisy(2, 0.01, "left"), 1.0, harmless=ESTIMATOR)

    @pytest.mark.parametrize("sign", [1, -1])
    def test_a_jitter_that_only_changes_the_draws_shows_no_tie(self, sign):
        def chaotic(trial):
            return noisy(2, 0.2, f"left {trial.size} {trial.direction}")(trial)

        def tied(trial):
            is_flipped = trial.jitter and trial.size * (-1) ** trial.direction > 0
            return noisy(0 if is_flipped else 2, 0.01, "left")(trial)

        def tied_under_one_seed(trial):
            """The first seed and the first jitter alone would make the gap seem to last."""
            is_flipped = trial.jitter and trial.size > 0 and trial.direction > 0
            is_flipped &= trial.draw > 0 or trial.direction == 1
            return noisy(1 if is_flipped else 2, 0.01, "left")(trial)

        assert not is_fault(tied_under_one_seed, 1.0, harmless=ESTIMATOR)
        assert is_fault(*(chaotic, 1.0)[::sign], harmless=ESTIMATOR)
        assert judged(*(tied, 1.0)[::sign], harmless=ESTIMATOR) == CaseResult("noise", "ties")

    def test_a_random_subjects_tolerance_is_agreement_only_if_the_weights_matter(self):
        def side(excess):
            return lambda t: {VALUE: 1 + excess * (not t.tightening), LABEL: (-1.0) ** t.draw}

        tags = [judged(side(1e-4), side(0), control=side(excess)).category for excess in (0, 1)]
        assert tags == ["noise", "agreed"]

    @pytest.mark.parametrize("vast", [sys.float_info.max, 1e307])
    @pytest.mark.parametrize("where", ["tightening", "draw"])
    def test_the_largest_floats_are_as_infinity_is(self, vast, where):
        """`numpy.nan_to_num` makes them. Their sums overflow."""

        def verdict(odd):
            def left(trial):
                is_odd = trial.tightening if where == "tightening" else trial.draw > 100
                return {VALUE: odd if is_odd else 2 + trial.draw % 2 / 100, LABEL: odd}

            sides = pair(left, {VALUE: 1.0, LABEL: odd})
            return judge().confirm(sides, judge(draws=32).judge(sides))

        assert verdict(vast) == verdict(math.inf)

    def test_a_fault_that_is_not_random_needs_no_fresh_seeds(self):
        ours = judge()
        fault = ours.judge(pair(2.0, 1.0))
        assert (ours.confirm(pair(2.0, 1.0), fault), ours.tests) == (fault, 0)

    @pytest.mark.parametrize("odd", [Failure("raised", "it"), math.nan])
    def test_a_fresh_seed_with_no_number_confirms_nothing(self, odd):
        def left(trial):
            return odd if trial.draw == 1002 else noisy(2, 0.1, "left")(trial)

        for sides in pair(left, 1.0), pair(1.0, left):
            assert judge().confirm(sides, judge().judge(sides)) is None

    def test_a_steady_part_is_held_to_rounding_beside_a_random_one(self):
        def left(steady):
            return lambda trial: {VALUE: (-1.0) ** trial.draw, LABEL: steady}

        assert not is_fault(left(1 + 1e-15), {VALUE: 0.0, LABEL: 1.0})
        assert not is_fault(left(math.nan), {VALUE: 0.0, LABEL: math.nan})
        assert is_fault(left(1 + 1e-6), {VALUE: 0.0, LABEL: 1.0})

    @pytest.mark.parametrize(
        ("gap", "spread", "control", "counts"),
        [(0, 1, 1, False), (0.6, 0.01, 0.2, False), (0.3, 0.01, 0.9, True), (0, 0.01, 0.2, True)],
        ids=["lost in the spread", "smaller than the gap", "above both", "no gap"],
    )
    @pytest.mark.parametrize("at_most", [False, True])
    def test_the_control_must_stand_out(self, gap, spread, control, counts, at_most):
        found = judged(
            lambda trial: gap + 2 * (-1) ** trial.draw,
            lambda trial: spread * (-1.0) ** trial.draw,
            control=lambda trial: control + spread * (-1.0) ** trial.draw,
            at_most=at_most,
        )
        assert found == (CaseResult("agreed", "chance") if counts else VACUOUS)

    def test_the_control_of_another_output_stands_out_in_its_own_unit(self):
        def left(trial):
            return {VALUE: 600 + 2000 * (-1.0) ** trial.draw, LABEL: 1.0}

        found = judged(left, {VALUE: 0.0, LABEL: 1.0}, control={VALUE: 0.0, LABEL: 2.0})
        assert found == CaseResult("agreed", "chance")

    @pytest.mark.parametrize(
        ("t_at_8", "directions", "most"), [(0, None, 8), (2, None, 32), (2, QUICK, 8)]
    )
    def test_the_seeds_spent_on_screening(self, t_at_8, directions, most):
        seen = set()

        def left(trial):
            seen.add(trial.draw)
            return (-1.0) ** trial.draw + (t_at_8 / 7**0.5 if trial.draw < 16 else 0.4)

        assert not is_fault(left, 0.0, directions=directions)
        assert len(seen) == most
