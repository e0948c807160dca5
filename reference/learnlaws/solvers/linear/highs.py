"""A run of HiGHS that reports its progress, and that Ctrl-C can stop."""

from typing import Any

from learnlaws.solvers.progress import Progress


class Highs:
    def __init__(self, progress: Progress, **options: str | int) -> None:
        # Imported late: OR-Tools carries its own HiGHS, and the two clash in one process.
        import highspy

        self.highspy, self.progress = highspy, progress
        self.model: Any = highspy.Highs()  # type: ignore[no-untyped-call]
        for option, value in {"output_flag": False, **options}.items():
            self.model.setOptionValue(option, value)

    def basic_variables(self) -> list[int] | None:
        """Run the simplex method. Its last basis is returned as columns, and as ~row for rows."""
        progress = self.progress

        # Python handles a signal only while it runs Python code, so HiGHS must call some. An
        # exception raised here, such as KeyboardInterrupt, comes out of `run`.
        def at_each_pivot(kind: object, message: str, state: Any, *_: object) -> None:
            if not state.simplex_iteration_count % 64:
                progress(f"simplex method, {state.simplex_iteration_count:,} pivots")

        self.model.setCallback(at_each_pivot, None)
        self.model.startCallback(self.highspy.cb.HighsCallbackType.kCallbackSimplexInterrupt)
        self.model.run()
        status, basic = self.model.getBasicVariables()
        return None if status == self.highspy.HighsStatus.kError else basic.tolist()
