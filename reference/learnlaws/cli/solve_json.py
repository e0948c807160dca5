"""An equilibrium as the JSON of `learnlaws solve`."""

import json
from json.encoder import encode_basestring_ascii as quoted
from typing import cast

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
    chances = cast(dict[str, str], answer.pop("flag"))
    flag = ",\n".join([f'    {quoted(x)}: "{chance}"' for x, chance in chances.items()])
    moves = [
        f'    {{\n      "from": {quoted(move["from"])},\n      "to": {quoted(move["to"])},\n'
        f'      "probability": "{move["probability"]}"\n    }}'
        for move in cast(list[dict[str, str]], answer.pop("play"))
    ]
    play = "[\n" + ",\n".join(moves) + "\n  ]" if moves else "[]"
    rest = json.dumps(answer, indent=2, allow_nan=False).removeprefix("{\n")
    return f'{{\n  "flag": {{\n{flag}\n  }},\n  "play": {play},\n{rest}\n'
