"""The games that each law is tried on."""

import math
from collections.abc import Iterator
from functools import partial
from random import Random

from learnlaws.verify.engine import Check
from learnlaws.verify.equilibria.games import Games, Request
from learnlaws.verify.equilibria.referee import Case, Referee
from learnlaws.verify.kind import Options, Plan, Unanswered
from learnlaws.verify.subject import Subject

GAMES = 400
# A factor and a shift. All are exact in binary, so the rescaled game has the very same ties.
UNITS = ((3, 0), (1001, 0), (3 / 4096, 0), (3 / 2**16, 0), (10007, 0), (1, -100), (1, 100))


def plan(games: Games, subject: Subject, options: Options) -> Plan:
    referee = Referee(games, subject, options.first_seed)
    count = options.cases or GAMES
    random = Random(f"games {options.seed}")
    drawn = [games.draw(random, n / count) for n in range(count)]
    failures = (referee.ask(game).failure for game in drawn)
    if all(failure and failure.sort != "lost" for failure in failures):
        raise Unanswered(f"solved no game; on the first it {referee.failure(drawn[0])}")

    def smaller(case: Case) -> Iterator[Case]:
        return (Case(game, case.units) for game in games.smaller(case.game))

    def check(law: str) -> Check:
        name = law.partition(".")[2]
        cases = [Case(game) for game in drawn]
        if name == "rescaling":
            small = drawn[: math.ceil(0.7 * count) : 2]
            cases = [Case(game, tuple(random.choices(UNITS, k=2))) for game in small]
        return Check(cases, partial(referee.judge, name), smaller, calls_to_shrink=500)

    return Plan(check)


def replay(games: Games, subject: Subject, options: Options, law: str, saved: Request) -> Check:
    game = {name: value for name, value in saved.items() if name not in ("units", "seed")}
    judge = partial(Referee(games, subject, saved["seed"]).judge, law.partition(".")[2])
    return Check([Case(game, tuple(saved.get("units", ())))], judge)
