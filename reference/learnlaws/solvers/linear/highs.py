"""HiGHS, in floats. It reports its progress, and Ctrl-C can stop it."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learnlaws.exact.numbers import Rational
from learnlaws.solvers.linear.program import ExactArray, LinearProgram
from learnlaws.solvers.progress import Progress

REPORT_SECONDS = 0.1
SCALE = 2.0**10  # HiGHS accepts errors of 1e-7, so a round gains ten digits.
CLIP = 2**24  # A bound or a cost of more than this many units is clipped to it.
PIVOTS_PER_ROW = 100  # Far more than HiGHS needs; the limit ends a round that cycles.
DUAL, PRIMAL, DEVEX = 1, 4, 1  # HiGHS's own codes


class Highs:
    """A silent HiGHS model for a basis of this size, with these further options."""

    def __init__(self, size: int, progress: Progress, **options: str) -> None:
        # Imported late: OR-Tools carries its own HiGHS, and the two clash in one process.
        import highspy

        self.highspy, self.progress = highspy, progress
        self.model: Any = highspy.Highs()  # type: ignore[no-untyped-call]
        usual: dict[str, str | int] = {
            "output_flag": False,
            "simplex_scale_strategy": 0,
            "simplex_dual_edge_weight_strategy": DEVEX,
            "simplex_iteration_limit": min(PIVOTS_PER_ROW * (size + 10), 2**31 - 1),
        }
        for option, value in {**usual, **options}.items():
            self.model.setOptionValue(option, value)

    def basic_variables(self) -> list[int] | None:
        """Run the simplex method. Its last basis is returned as columns, and as ~row for rows.

        Python handles a signal only between its own instructions, so HiGHS runs in a thread while
        this one waits. After an interrupt that thread ends at HiGHS's next callback, which in
        highspy 1.16 is up to 100 pivots away.
        """
        stop, pivots = Event(), [0]

        def between_pivots(kind: object, message: str, state: Any, reply: Any, _: object) -> None:
            pivots[0], reply.user_interrupt = state.simplex_iteration_count, stop.is_set()

        self.model.setCallback(between_pivots, None)
        self.model.startCallback(self.highspy.cb.HighsCallbackType.kCallbackSimplexInterrupt)
        worker = ThreadPoolExecutor(1)
        try:
            running = worker.submit(self._run)
            self.progress("simplex method")
            while not wait([running], REPORT_SECONDS).done:
                self.progress(f"simplex method, {pivots[0]:,} pivots")
        finally:
            stop.set()
            worker.shutdown(wait=False)
        return running.result()

    def _run(self) -> list[int] | None:
        model = self.model
        model.run()
        status, basic = model.getBasicVariables()
        # As highspy does in a thread of its own, against a deadlock on Windows. It was renamed.
        (getattr(model, "resetThreadScheduler", None) or model.resetGlobalScheduler)(False)
        return None if status == self.highspy.HighsStatus.kError else basic.tolist()


def rescaled(values: ExactArray, unit: Rational) -> NDArray[np.float64]:
    """The values in this unit, clipped and multiplied by SCALE, as floats."""
    clip = np.array([unit * CLIP], dtype=object)
    cut: ExactArray = np.maximum(np.minimum(values, clip), -clip)
    return SCALE * np.array([value / unit for value in cut.tolist()], dtype=np.float64)


class FloatSolver(Highs):
    """HiGHS on one constraint matrix, restarted with new right-hand sides and costs."""

    def __init__(self, program: LinearProgram, progress: Progress) -> None:
        super().__init__(len(program.b), progress)
        self.program = program

    def set_simplex_strategy(self, primal: bool) -> None:
        """Primal simplex repairs negative reduced costs, and dual simplex an infeasible x."""
        self.model.setOptionValue("simplex_strategy", PRIMAL if primal else DUAL)

    def propose(
        self,
        basis: Sequence[int],
        b: NDArray[np.float64],
        c: NDArray[np.float64],
        lower: NDArray[np.float64],
    ) -> list[int]:
        """The basis at which HiGHS stops, from this one, for min cx, Ax = b, x ≥ lower."""
        highs, program, kind = self.model, self.program, self.highspy.HighsBasisStatus
        highs.clearModel()
        highs.addRows(len(b), b, b, 0, np.zeros(len(b), np.int32), [], [])
        matrix = len(program.rows), program.starts[:-1], program.rows, program.entries * 1.0
        highs.addCols(len(c), c, lower, np.full(len(c), np.inf), *matrix)
        statuses, basic = [kind.kLower] * (len(c) + len(b)), kind.kBasic
        for j in basis:
            statuses[j if j >= 0 else len(c) + ~j] = basic
        start = self.highspy.HighsBasis()
        start.col_status, start.row_status = statuses[: len(c)], statuses[len(c) :]
        start.valid, start.alien = True, False
        highs.setBasis(start)
        return self.basic_variables() or list(basis)
