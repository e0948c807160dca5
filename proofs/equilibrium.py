"""The algebra of the equilibrium theorem. docs/reference/equilibrium.md has the whole argument."""

from dataclasses import replace

from learnlaws.definitions.game import (
    Game,
    Profile,
    Utilities,
    adversary_utility,
    arrivals,
    classifier_utility,
    is_equilibrium,
    regrets,
)
from learnlaws.definitions.game.utility import flow
from learnlaws.exact.finite import dot, each, entry, table, those, total
from learnlaws.laws import equilibrium as laws
from proofs.engine.branches import function, reals
from proofs.engine.facts import scope
from proofs.engine.families import any_indices
from proofs.engine.rules import assume, define, exchange, for_every, induction, lemma, prove
from proofs.harness import proof

XS = any_indices("instance")


def utilities(true_positive, false_negative, true_negative, false_positive):
    return Utilities(
        true_positive=true_positive,
        false_negative=false_negative,
        true_negative=true_negative,
        false_positive=false_positive,
    )


class AnyGame(Game):
    """Any masses on any number of instances, any moves at any costs, and free measuring."""

    def __init__(self):
        tp, tn, caught, fp, ignored, a, b, delta = reals("tp tn caught fp ignored a b delta")
        assume(lambda: a > 0 and b > 0 and delta > 0)
        vars(self).update(
            positive=table(function("positive"), XS),
            negative=table(function("negative"), XS),
            classifier=utilities(tp, tp - a, tn, tn - b),
            adversary=utilities(caught, caught + delta, ignored, fp),
            moves=table(lambda x: table(lambda to: function("W")(x, to), XS), XS),
            measuring_costs={},
        )

    def options(self, x):
        return those(lambda to: to == x or function("can_move")(x, to) > 0, XS)


def any_profile(name=""):
    play = table(lambda x: table(lambda to: function(f"play{name}")(x, to), XS), XS)
    return Profile(table(function(f"q{name}"), XS), play)


def over_instances(term):
    return total(each(term, XS))


def sent(game, profile, x, to):
    """z(x, x'), which is 0 where the profile has no entry."""
    return flow(game, profile, x).get(to, 0) if game.positive[x] != 0 else 0


def all_sent(game, profile, x):
    return total(flow(game, profile, x).values())


def over_moves(game, profile, x, term):
    """Σ z(x, x') term(x')."""
    z = flow(game, profile, x)
    return dot(z.values(), each(term, z))


def as_if_nobody_moved(game, profile):
    return classifier_utility(game, replace(profile, play=table(lambda x: entry(x, 1), XS)))


@proof("equilibrium.zero-sum", classifier_utility, as_if_nobody_moved)
def zero_sum(classifier_utility):
    """Swapping partners changes the mass that is caught. U_C/a moves with it, and U_A/Δ against."""
    game, first, second = case = AnyGame(), any_profile(1), any_profile(2)

    def by_swapping(value):
        swapped = replace(first, play=second.play), replace(second, play=first.play)
        return value(game, first) + value(game, second) - sum(value(game, p) for p in swapped)

    def caught(game, profile):
        return over_instances(lambda x: over_moves(game, profile, x, profile.flag.value))

    for utility, stake in (classifier_utility, game.a), (adversary_utility, -game.delta):
        moved, expected = by_swapping(utility), stake * by_swapping(caught)
        induction(lambda moved=moved, expected=expected: moved == expected, depth=2)
    prove(lambda: laws.zero_sum.sides(classifier_utility, case).hold)


def by_arrivals(game, profile, f):
    """Σ_x Σ_x' z(x, x') f(x') = Σ m(x') f(x'). Both are returned."""
    m = arrivals(game, profile)
    by_sender = over_instances(lambda x: over_moves(game, profile, x, f))
    by_receiver = over_instances(lambda to: m[to] * f(to))
    with lemma():
        rows, columns = exchange(lambda x, to: sent(game, profile, x, to) * f(to), XS, XS)
        induction(lambda: by_sender == rows, depth=2)
        induction(lambda: by_receiver == columns, depth=2)
        prove(lambda: by_sender == by_receiver)
    return by_sender, by_receiver


def classifiers_share(game, profile, regret):
    """regret/a = Σ max(0, m - capacity) - q (m - capacity)."""
    m, q = arrivals(game, profile), profile.flag
    over = table(lambda x: m[x] - laws.capacity(game, x), XS)
    share = over_instances(lambda x: max(0, over[x]) - q[x] * over[x])
    with lemma():
        worth_flagging = table(lambda x: game.a * m[x] - game.b * game.negative[x] > 0, XS)
        change = define("change", lambda x: worth_flagging[x] - q[x], XS)
        caught, arrived = by_arrivals(game, profile, change)
        wronged = over_instances(lambda x: game.negative[x] * change(x))
        gain = game.a * caught - game.b * wronged
        induction(lambda: regret == gain, depth=2, keeping=[m[XS.any_index()]])
        induction(lambda: game.a * arrived - game.b * wronged == game.a * share)
        prove(lambda: regret == game.a * share)
    return share


def lost(game, profile, x):
    """Σ z(x, x') (Δ q(x') + W(x, x'))."""
    return over_moves(game, profile, x, lambda to: laws.loss(game, profile, x, to))


def adversarys_share(game, profile, regret):
    """regret = Σ what x loses - P(x,+) × the least loss that is open to x."""
    share = over_instances(
        lambda x: lost(game, profile, x) - game.positive[x] * laws.least_loss(game, profile, x)
    )
    with lemma():
        unsent = over_instances(lambda x: game.positive[x] - all_sent(game, profile, x))
        through = game.adversary.false_negative
        induction(lambda: regret == share + through * unsent, depth=2)
        induction(lambda: unsent == 0)
        prove(lambda: regret == share)
    return share


def any_play():
    game, profile, x, to = AnyGame(), any_profile(), XS.any_index(), XS.any_index()
    prove(lambda: game.cost(x, to) == (0 if to == x else game.moves[x][to]))
    assume(lambda x: total(profile.play[x].values()) == 1, XS)

    def adds_up(x):
        chances = total(profile.play[x].values())
        induction(lambda: all_sent(game, profile, x) == game.positive[x] * chances)

    for_every(
        lambda x: all_sent(game, profile, x) == game.positive[x],
        XS,
        using=lambda x: game.positive[x] == 0 or adds_up(x),
    )
    return game, profile


def none_for(player):
    return lambda game, profile: regrets(game, profile)._replace(**{player: 0})


@proof("equilibrium.duality", regrets, none_for("classifier"), none_for("adversary"))
def the_regrets_are_the_duality_gap(regrets):
    """An identity in any profile. Then complementary slackness makes each of its terms 0."""
    game, profile = any_play()
    m, q, (classifier, adversary) = arrivals(game, profile), profile.flag, regrets(game, profile)
    shares = (
        classifiers_share(game, profile, classifier),
        adversarys_share(game, profile, adversary),
    )
    with lemma():
        by_sender, by_receiver = by_arrivals(game, profile, q.value)
        gap = laws.flow_cost(game, profile) - laws.price_value(game, profile)
        both = shares[0] + shares[1] / game.delta
        induction(
            lambda: both == gap + by_sender - by_receiver, depth=2, keeping=[m[XS.any_index()]]
        )
        prove(lambda: classifier / game.a + adversary / game.delta == gap)

    prove(lambda: is_equilibrium(game, profile) == (classifier == 0 and adversary == 0))

    with scope():
        assume(lambda x: flags_as_priced(game, profile, x), XS)
        no_share_for_the_classifier(shares[0], classifier)
    assume(lambda x, to: moves_at_the_least_loss(game, profile, x, to), XS, XS)
    no_share_for_the_adversary(game, profile, shares[1], adversary)


def flags_as_priced(game, profile, x):
    """q = 1 where more than the capacity arrives, and q = 0 where less does."""
    over = arrivals(game, profile)[x] - laws.capacity(game, x)
    return over == 0 or profile.flag[x] == (1 if over > 0 else 0)


def moves_at_the_least_loss(game, profile, x, to):
    if sent(game, profile, x, to) == 0:
        return True
    return laws.loss(game, profile, x, to) == laws.least_loss(game, profile, x)


def no_share_for_the_classifier(share, regret):
    induction(lambda: share == 0)
    prove(lambda: regret == 0)


def no_share_for_the_adversary(game, profile, share, regret):
    def loses_the_least(x, terms):
        least = define("least", lambda: laws.least_loss(game, profile, x))

        def at_the_least(to, terms):
            prove(
                lambda: sent(game, profile, x, to) == 0 or laws.loss(game, profile, x, to) == least
            )

        if game.positive[x] != 0:
            induction(
                lambda: lost(game, profile, x) == least * all_sent(game, profile, x),
                using=at_the_least,
            )
        prove(lambda: all_sent(game, profile, x) == game.positive[x])
        prove(lambda: terms[0] == 0)

    induction(lambda: share == 0, using=loses_the_least)
    prove(lambda: regret == 0)
