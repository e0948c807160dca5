"""An equilibrium as the JSON of `learnlaws solve`."""

import json

from learnlaws.definitions.game import Game
from learnlaws.files.game import profile_json
from learnlaws.solvers.game import Equilibrium


def answer_json(game: Game, found: Equilibrium) -> str:
    """The text of `json.dumps(answer, indent=2)`, which is slow for the two long parts."""
    answer = profile_json(game, found.profile) | {
        "classifier_utility": str(found.classifier_utility),
        "adversary_utility": str(found.adversary_utility),
        "regret": {"classifier": "0", "adversary": "0"},  # or `solve` would have raised
        "total_mass": str(game.total),
    }
    # A line break is never inside a JSON string, so the separators can do the indenting.
    flag = json.dumps(answer.pop("flag"), separators=(",\n    ", ": "))[1:-1]
    play = json.dumps(answer.pop("play"), separators=(",\n      ", ": "))
    if play != "[]":
        between = play[2:-2].replace("},\n      {", "\n    },\n    {\n      ")
        play = f"[\n    {{\n      {between}\n    }}\n  ]"
    rest = json.dumps(answer, indent=2, allow_nan=False)[2:]
    return f'{{\n  "flag": {{\n    {flag}\n  }},\n  "play": {play},\n{rest}\n'
