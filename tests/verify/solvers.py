"""Equilibrium solvers, right and deliberately wrong."""

from fractions import Fraction
from itertools import product

import numpy as np

from learnlaws.files.game import parse_game, profile_json
from learnlaws.solvers.game import solve


def lemke_howson(A, B, label=0):
    """Exact, with the lexicographic rule, so that ties do no harm."""
    A, B = (np.vectorize(Fraction)(M - M.min() + 1) for M in (A, B))
    m, n = A.shape
    one = np.vectorize(Fraction, otypes=[object])
    sides = [
        (np.c_[B.T, one(np.eye(n)), one(np.ones(n))], list(range(m, m + n))),
        (np.c_[one(np.eye(m)), A, one(np.ones(m))], list(range(m))),
    ]
    slacks = [basis.copy() for _, basis in sides]
    entering = label = label % (m + n)
    turn = int(label >= m)
    while True:
        table, basis = sides[turn]
        rows = [i for i in range(len(table)) if table[i, entering] > 0]
        row = min(rows, key=lambda i: list(table[i, [-1, *slacks[turn]]] / table[i, entering]))
        pivot = table[row] / table[row, entering]
        table -= np.outer(table[:, entering], pivot)
        table[row] = pivot
        basis[row], entering, turn = entering, basis[row], 1 - turn
        if entering == label:
            break
    values = [dict(zip(basis, table[:, -1], strict=True)) for table, basis in sides]
    x, y = [values[0].get(i, 0) for i in range(m)], [values[1].get(m + j, 0) for j in range(n)]
    return [p / sum(x) for p in x], [p / sum(y) for p in y]


def two_of_them(A, B):
    for label in (-1, 1):
        yield tuple(np.array(p, dtype=float) for p in lemke_howson(A, B, label))


def pure_only(A, B):
    m, n = A.shape
    return [
        (np.eye(m)[i], np.eye(n)[j])
        for i, j in product(range(m), range(n))
        if A[i, j] == A[:, j].max() and B[i, j] == B[i].max()
    ]


def gives_up(A, B):
    if found := pure_only(A, B):
        return found
    raise RuntimeError("no equilibrium found: only degenerate supports are left")


def swapped(A, B):
    return lemke_howson(A, B)[::-1]


def unnormalised(A, B):
    return [np.array(p) / max(p) for p in lemke_howson(A, B)]


def assumes_zero_sum(A, B):
    return lemke_howson(A, -A)


def rounds_payoffs(A, B):
    return lemke_howson(A.round(2), B.round(2))


def wrong_when_large(A, B):
    return lemke_howson(A, B) if min(A.shape) < 6 else (np.eye(6)[0], np.eye(6)[0])


def ours(game):
    rules = parse_game(game)
    return profile_json(rules, solve(rules).profile)


def ours_in_floats(game):
    found = ours(game)
    flag = {x: float(Fraction(p)) for x, p in found["flag"].items()}
    return flag, [{**m, "probability": float(Fraction(m["probability"]))} for m in found["play"]]


def ignores_moves(game):
    return ours({**game, "moves": []})


def binary_costs(game):
    return ours({**game, "moves": [{**move, "cost": 1} for move in game["moves"]]})


def forgets_staying(game):
    found = ours(game)
    return {**found, "play": [move for move in found["play"] if move["from"] != move["to"]]}


def zero_sum_only(A, B):
    if (A + B).any():
        raise ValueError("no")
    return lemke_howson(A, B)


def refuses_at_a_whim(A, B):
    if A.sum() == 2:
        raise NotImplementedError("only zero-sum games are supported")
    return lemke_howson(A, B)


def absolute_tolerance(A, B):
    return lemke_howson(*(np.where(abs(M) < 1e-10, 0, M) for M in (A, B)))


def hangs_when_large(A, B, from_size=4):
    while max(A.shape) >= from_size:
        pass
    return lemke_howson(A, B)
