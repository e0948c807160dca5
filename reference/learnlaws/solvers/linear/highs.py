"""A run of HiGHS that reports its progress, and that Ctrl-C can stop."""

from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event
from typing import Any

from learnlaws.solvers.progress import Progress

REPORT_SECONDS = 0.1


class Highs:
    """A silent HiGHS model with these options."""

    def __init__(self, progress: Progress, **options: str | int) -> None:
        # Imported late: OR-Tools carries its own HiGHS, and the two clash in one process.
        import highspy

        self.highspy, self.progress = highspy, progress
        self.model: Any = highspy.Highs()  # type: ignore[no-untyped-call]
        for option, value in {"output_flag": False, **options}.items():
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
