"""What the equilibrium theorem assumes of the utilities."""

from learnlaws.definitions.game.rules import Game


def check_stakes(game: Game) -> None:
    """Raise a ValueError that names two utilities, unless a, b and Δ are all positive."""
    for player, better, worse in (
        ("classifier", "true_positive", "false_negative"),
        ("classifier", "true_negative", "false_positive"),
        ("adversary", "false_negative", "true_positive"),
    ):
        high, low = (getattr(getattr(game, player), name) for name in (better, worse))
        if high <= low:
            raise ValueError(
                f"the solver needs the {player}'s {better} ({high}) to be above its {worse} ({low})"
            )
