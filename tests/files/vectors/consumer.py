"""Every operation, written from the file's own descriptions, with at most one mistake made."""

from copy import deepcopy
from fractions import Fraction
from itertools import accumulate, combinations, pairwise, product
from math import comb, e, log

import numpy as np

from learnlaws.files.game import parse_game, profile_json
from learnlaws.solvers.game import solve
from learnlaws.solvers.vertices import extreme_equilibria


def read(value):
    """The JSON with its exact numbers as fractions."""
    if isinstance(value, dict):
        return {key: read(entry) for key, entry in value.items()}
    if isinstance(value, list):
        return [read(entry) for entry in value]
    return Fraction(value) if isinstance(value, str) and value[-1].isdigit() else value


class Consumer:
    def __init__(self, mistake=None):
        self.mistake = mistake

    def answer(self, vector):
        return getattr(self, vector["operation"])(**read(vector["input"]))

    def pick(self, right, wrong):
        return wrong.get(self.mistake, right)

    def weight(self, w):
        return self.pick(
            w,
            {"ignores-weights": 1, "zero-as-one": w or 1, "truncates-weights": int(w)},
        )

    def add(self, weights):
        if self.mistake in ("int32-total", "float32-total"):
            dtype = self.mistake.removesuffix("-total")
            return Fraction(np.array(weights, dtype).sum(dtype=dtype).item())
        return Fraction(sum(weights))

    def e(self, p, y, measure, costs=None):
        if measure == "zero-one":
            return self.pick(p != y, {"accuracy": p == y, "label-distance": abs(p - y)})
        if measure == "squared":
            a, b = float(p), float(y)
            return self.pick((p - y) ** 2, {"expanded-square": a * a - 2 * a * b + b * b})
        if measure == "absolute":
            return self.pick(abs(p - y), {"signed": p - y})
        accepted = self.pick(p > y, {"swapped-costs": p < y})
        return (p != y) * costs["false_accept" if accepted else "false_reject"]

    def loss(self, predictions, truths, weights, **how):
        power = self.pick(1, {"squares-weights": 2})
        rows = zip(predictions, truths, weights, strict=True)
        return sum(self.weight(w) ** power * self.e(p, y, **how) for p, y, w in rows)

    def e_in(self, truths, **given):
        total = self.loss(truths=truths, weights=[1] * len(truths), **given)
        mean = Fraction(total) / len(truths)
        return self.pick(mean, {"root": abs(mean) ** 0.5, "no-division": total})

    def error_per_weight(self, weights, **given):
        total = self.add([*map(self.weight, weights)])
        by = self.pick(total, {"divides-by-rows": len(weights)})
        return self.loss(weights=weights, **given) / by

    def error_per_example(self, weights, **given):
        by = self.pick(len(weights), {"divides-by-weight": sum(weights)})
        return Fraction(self.loss(weights=weights, **given), by)

    def ideal(self, measure, truths, weights, costs=None):
        measure = self.pick(
            measure,
            {"always-mean": "squared", "always-mode": "zero-one", "always-median": "absolute"},
        )
        if measure == "squared":
            return np.dot(truths, weights) / sum(weights)

        def loss(p):
            return self.loss([p] * len(truths), truths, weights, measure=measure, costs=costs)

        heaviest = truths[weights.index(max(weights))]
        wrong = {"unmerged-labels": heaviest, "undecided": np.sign(loss(-1) - loss(1))}
        return self.pick(min(truths, key=loss), wrong)

    def mistakes(self, w, rows):
        def is_wrong(x, y, weight):
            score = np.dot(w, self.pick([1, *x], {"bias-last": [*x, 1]}))
            slips = {"zero-accepts": (score >= 0) != (y > 0), "zero-is-wrong": y * score <= 0}
            counts = weight > 0 or self.mistake == "updates-on-zero"
            return counts and self.pick((score > 0) != (y > 0), slips)

        return [n for n, row in enumerate(rows) if is_wrong(**row)]

    def error(self, w, rows):
        weights = [self.weight(rows[n]["weight"]) for n in self.mistakes(w, rows)]
        return self.add(weights) / len(rows)

    def replaces(self, rows, pocket, running):
        new, old = self.error(running, rows), self.error(pocket, rows)
        return self.pick(new < old, {"replaces-on-tie": new <= old, "always-replaces": True})

    def run(self, rows, turns, choose):
        w = pocket = [0] * (1 + len(rows[0]["x"]))
        steps, n = [], -1
        for turn in turns:
            wrong = self.mistakes(self.pick(w, {"pocket-mistakes": pocket}), rows)
            if not wrong:
                break
            n = choose(wrong, n, turn)
            size = rows[n]["y"] * self.pick(1, {"scaled-step": rows[n]["weight"]})
            x = [self.pick(1, {"fixed-bias": 0}), *rows[n]["x"]]
            w = [w_i + size * x_i for w_i, x_i in zip(w, x, strict=True)]
            replaced = self.replaces(rows, pocket, w) or self.pick(
                False, {"empty-pocket": not steps}
            )
            pocket = w if replaced else pocket
            errors = {"error": self.error(w, rows), "pocket_error": self.error(pocket, rows)}
            steps.append({"index": n, "w": w, "pocket": pocket, "replaced": replaced, **errors})
        return steps

    def cyclic_trace(self, rows, updates):
        def choose(wrong, last, _):
            after = self.pick(last, {"restarts-cycle": -1})
            return next((n for n in wrong if n > after), wrong[0])

        return self.run(rows, range(updates), choose)

    def drawn_trace(self, rows, draws):
        def choose(wrong, _, u):
            ends = list(
                accumulate(self.pick(rows[n]["weight"], {"uniform-draw": 1}) for n in wrong)
            )
            side = self.pick("right", {"closed-draw": "left"})
            return wrong[np.searchsorted(ends, u * ends[-1], side)]

        return self.run(rows, draws, choose)

    def nash(self, A, B):
        a, b = np.array(A), np.array(B)
        whole = [[[round(v) for v in line] for line in matrix] for matrix in (A, B)]
        misread = {"assumes-zero-sum": (a, -a), "swapped-players": (b, a), "transposed": (a, b.T)}
        found = extreme_equilibria(*self.pick((a, b), {**misread, "rounds-payoffs": whole}))
        if self.mistake == "pure-only":
            found = [(p, q) for p, q in found if max(p) == max(q) == 1]
        if self.mistake == "strict-only":
            found = [(p, q) for p, q in found if no_ties(p, a @ q) and no_ties(q, p @ b)]
        return {"row": list(found[-1][0]), "column": list(found[-1][1])} if found else None

    def classification_game(self, **game):
        if self.mistake == "pure-only":
            return next((p for p in pure_profiles(game) if game_regret(game, p) == 0), None)
        game = deepcopy(game)
        moves = game["moves"]
        back = [{**move, "from": move["to"], "to": move["from"]} for move in moves]
        units = [{**move, "cost": 1} for move in moves]
        game["moves"] = self.pick(
            moves, {"ignores-moves": [], "unit-move-costs": units, "two-way-moves": moves + back}
        )
        if self.mistake == "equal-stakes":
            game["classifier"]["false_positive"] = game["classifier"]["false_negative"]
        parsed = parse_game(game)
        return read(profile_json(parsed, solve(parsed).profile))

    def rows(self, scores, truths, weights):
        return list(zip(scores, truths, map(self.weight, weights), strict=True))

    def point(self, threshold, **columns):
        """FAR and FRR, and the weights of the false and of the true accepts."""
        whole, accepted = {0: Fraction(0), 1: Fraction(0)}, {0: 0, 1: 0}
        for s, y, w in self.rows(**columns):
            whole[y] += w
            if threshold is not None:
                accepted[y] += w * self.pick(s >= threshold, {"strictly-above": s > threshold})
        of = {y: self.pick(whole[y], {"rate-of-all": sum(whole.values())}) for y in whole}
        return accepted[0] / of[0], (whole[1] - accepted[1]) / of[1], accepted[0], accepted[1]

    def candidates(self, **columns):
        return [None, *sorted({s for s, _, w in self.rows(**columns) if w}, reverse=True)]

    def false_accept_rate(self, **given):
        return self.point(**given)[0]

    def false_reject_rate(self, **given):
        return self.point(**given)[1]

    def cost_at(self, costs, threshold, scores, truths, weights):
        def accepts(s):
            return self.pick(s >= threshold, {"strictly-above": s > threshold})

        decisions = [int(threshold is not None and accepts(s)) for s in scores]
        given = {"predictions": decisions, "truths": truths, "measure": "costs", "costs": costs}
        return self.error_per_weight(weights, **given)

    def best_thresholds(self, costs, **columns):
        tried = self.candidates(**columns)[self.pick(0, {"accepts-somebody": 1}) :]
        best = min(reversed(tried), key=lambda t: self.cost_at(costs, t, **columns))
        return self.pick(best, {"assumes-calibrated": costs["false_accept"] / sum(costs.values())})

    def roc_curve(self, scores, **columns):
        apart = [s - Fraction(n, 10**9) for n, s in enumerate(scores)]
        columns["scores"] = self.pick(scores, {"splits-ties": apart})
        points = ((t, *self.point(t, **columns)) for t in self.candidates(**columns))
        return [{"threshold": t, "far": far, "frr": frr} for t, far, frr, *_ in points]

    def auc(self, **columns):
        rows, tie = self.rows(**columns), self.pick(Fraction(1, 2), {"ties-lose": 0})
        pairs = [(s - t, v * w) for (s, y, v), (t, z, w) in product(rows, rows) if y > z]
        won = sum(w * (tie if lead == 0 else lead > 0) for lead, w in pairs)
        share = Fraction(won) / sum(w for _, w in pairs)
        return self.pick(share, {"folded": max(share, 1 - share)})

    def average_precision(self, **columns):
        points = [self.point(t, **columns) for t in self.candidates(**columns)]
        curve = [(frr, Fraction(tp, tp + fp) if tp + fp else 1) for _, frr, fp, tp in points]
        return sum(
            (before - frr) * self.pick(precision, {"trapezoids": (precision + last) / 2})
            for (before, last), (frr, precision) in pairwise(curve)
        )

    def crossing(self, segments, **columns):
        points = [(point["far"], point["frr"]) for point in self.roc_curve(**columns)]
        return min(
            a + (c - a) * (b - a) / (b - a + c - d)
            for (a, b), (c, d) in segments(points)
            if a < b and c >= d
        )

    def equal_error_rate(self, **columns):
        rate, closest = self.crossing(pairwise, **columns), self.closest_error_rates(**columns)
        return self.pick(rate, {"closest-point": closest, "true-accept-rate": 1 - rate})

    def closest_error_rates(self, **columns):
        at = min(self.roc_curve(**columns), key=lambda point: abs(point["far"] - point["frr"]))
        return self.pick((at["far"] + at["frr"]) / 2, {"far-only": at["far"]})

    def hull_error_rate(self, **columns):
        segments = self.pick(lambda points: combinations(points, 2), {"no-hull": pairwise})
        return self.crossing(segments, **columns)

    def brier_score(self, scores, **given):
        mean = self.error_per_weight(predictions=scores, measure="squared", **given)
        return self.pick(mean, {"root": mean**0.5})

    def log_loss(self, **columns):
        rows, base = self.rows(**columns), self.pick(e, {"bits": 2})
        total = -sum(w * log(s if y else 1 - s, base) for s, y, w in rows)
        return total / self.pick(sum(w for *_, w in rows), {"divides-by-rows": len(rows)})

    def clopper_pearson(self, mistakes, trials, delta, end):
        if end == "low":
            return 1 - self.clopper_pearson(trials - mistakes, trials, delta, "high")
        low, high = 0.0, 1.0
        for _ in range(60):
            p, counts = (low + high) / 2, range(mistakes + self.pick(1, {"open-tail": 0}))
            tail = sum(comb(trials, k) * p**k * (1 - p) ** (trials - k) for k in counts)
            low, high = (p, high) if tail > self.pick(delta / 2, {"one-sided": delta}) else (low, p)
        rate = mistakes / trials
        normal = rate + 1.96 * (rate * (1 - rate) / trials) ** 0.5
        return self.pick(high, {"normal-approximation": normal})


def no_ties(mixture, earned):
    return all(chance or value < max(earned) for chance, value in zip(mixture, earned, strict=True))


def options(game, x):
    return {x: 0} | {move["to"]: move["cost"] for move in game["moves"] if move["from"] == x}


def pure_profiles(game):
    names = list(game["instances"])
    for flags in product((0, 1), repeat=len(names)):
        for sent in product(*(options(game, x) for x in names)):
            play = [
                {"from": x, "to": to, "probability": 1} for x, to in zip(names, sent, strict=True)
            ]
            yield {"flag": dict(zip(names, flags, strict=True)), "play": play}


def nash_regret(game, answer):
    p, q = answer["row"], answer["column"]
    if min(p + q) < 0 or sum(p) != 1 or sum(q) != 1:
        return np.inf
    a, b = np.dot(game["A"], q), np.dot(p, game["B"])
    return max(a) - np.dot(p, a) + max(b) - np.dot(q, b)


def game_regret(game, answer):
    c, a, flag = game["classifier"], game["adversary"], answer["flag"]
    regret = 0
    gain = {
        x: -mass["negative"] * (c["true_negative"] - c["false_positive"])
        for x, mass in game["instances"].items()
    }
    for x, mass in game["instances"].items():
        play = {e["to"]: e["probability"] for e in answer["play"] if e["from"] == x}
        stake = a["false_negative"] - a["true_positive"]
        loss = {to: cost + flag[to] * stake for to, cost in options(game, x).items()}
        if not play.keys() <= loss.keys() or (mass["positive"] and sum(play.values()) != 1):
            return np.inf
        for to, chance in play.items():
            gain[to] += mass["positive"] * chance * (c["true_positive"] - c["false_negative"])
            regret += mass["positive"] * chance * (loss[to] - min(loss.values()))
    regret += sum(max(g, 0) - flag[x] * g for x, g in gain.items())
    return regret / sum(sum(mass.values()) for mass in game["instances"].values())


def close(got, value, slack):
    if isinstance(value, dict):
        return got.keys() == value.keys() and all(close(got[k], value[k], slack) for k in value)
    if isinstance(value, list):
        return len(got) == len(value) and all(map(close, got, value, [slack] * len(got)))
    if got is None or value is None:
        return got is value
    return abs(got - value) <= slack * max(1, abs(value))


def passes(vector, got, slack=0):
    [(rule, value)] = read(vector["expected"]).items()
    if rule == "zero_regret":
        regret = nash_regret if vector["operation"] == "nash" else game_regret
        return got is not None and regret(read(vector["input"]), got) <= slack
    if rule == "between":
        return value[0] - slack <= got <= value[1] + slack
    return any(close(got, each, slack) for each in (value if rule == "one_of" else [value]))
