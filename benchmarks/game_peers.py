"""Other ways to solve a game file, none of them certified: game_peers.py PEER GAME OUT.

Each imports only what it needs, because game.py times the whole process.
"""

import json
import sys
from fractions import Fraction


def network(game):
    """The same flow as ours, in floats: arcs with their costs, supplies and free capacities."""
    import numpy as np

    c, a, row = game["classifier"], game["adversary"], {}
    for x in game["instances"]:
        row[x] = len(row)
    ratio = (c["true_negative"] - c["false_positive"]) / (c["true_positive"] - c["false_negative"])
    delta = a["false_negative"] - a["true_positive"]
    tails = np.array([*row.values(), *(row[move["from"]] for move in game["moves"])])
    heads = np.array([*row.values(), *(row[move["to"]] for move in game["moves"])])
    costs = np.array([0] * len(row) + [move["cost"] for move in game["moves"]]) / delta
    supply = np.array([x["positive"] for x in game["instances"].values()], float)
    room = ratio * np.array([x["negative"] for x in game["instances"].values()], float)
    return tails, heads, costs, supply, room


def program(game):
    """Costs, the matrix by columns, and the bounds of its rows."""
    import numpy as np

    tails, heads, costs, supply, room = network(game)
    n, m = len(supply), len(costs)
    rows = np.r_[np.column_stack([tails, n + heads]).ravel(), n + np.arange(n)]
    starts = np.r_[2 * np.arange(m), 2 * m + np.arange(n + 1)]
    matrix = np.r_[np.ones(2 * m), -np.ones(n)], rows, starts
    return np.r_[costs, np.ones(n)], matrix, np.r_[supply, [-np.inf] * n], np.r_[supply, room]


def answer(game, flow, flags):
    names = list(game["instances"])
    arcs = [(x, x) for x in names] + [(move["from"], move["to"]) for move in game["moves"]]
    play = [
        {"from": x, "to": to, "probability": amount / game["instances"][x]["positive"]}
        for (x, to), amount in zip(arcs, flow, strict=False)
        if amount > 1e-9
    ]
    return {"flag": dict(zip(names, flags, strict=True)), "play": play}


def highs_flow(game):
    import numpy as np

    costs, (entries, rows, starts), lower, upper = program(game)
    solver = quiet_highs()
    solver.addRows(len(lower), lower, upper, 0, np.zeros(len(lower), np.int32), [], [])
    bounds = np.zeros(len(costs)), np.full(len(costs), np.inf)
    solver.addCols(len(costs), costs, *bounds, len(rows), starts[:-1], rows, entries)
    found = optimum(solver)
    return answer(game, found.col_value, [-y for y in found.row_dual[len(lower) // 2 :]])


def highs_prices(game):
    """The dual: min Σ room q - Σ supply v, where v(x) - q(x') ≤ cost and 0 ≤ q ≤ 1."""
    import numpy as np

    tails, heads, costs, supply, room = network(game)
    n, m, solver = len(supply), len(costs), quiet_highs()
    bounds = np.repeat([0, -np.inf], n), np.repeat([1, np.inf], n)
    solver.addCols(2 * n, np.r_[room, -supply], *bounds, 0, np.zeros(2 * n, np.int32), [], [])
    matrix = 2 * np.arange(m), np.column_stack([heads, n + tails]).ravel(), np.tile([-1.0, 1], m)
    solver.addRows(m, np.full(m, -np.inf), costs, 2 * m, *matrix)
    found = optimum(solver)
    return answer(game, [-y for y in found.row_dual], found.col_value[:n])


def quiet_highs():
    import highspy

    solver = highspy.Highs()
    solver.setOptionValue("output_flag", False)
    return solver


def optimum(solver):
    solver.run()
    assert solver.getModelStatus().name == "kOptimal"
    return solver.getSolution()


def scipy(game):
    from scipy.optimize import linprog
    from scipy.sparse import csc_matrix

    costs, matrix, _, upper = program(game)
    A, n = csc_matrix(matrix).tocsr(), len(upper) // 2
    found = linprog(costs, A[n:], upper[n:], A[:n], upper[:n])
    return answer(game, found.x.tolist(), (-found.ineqlin.marginals).tolist())


def networkx(game):
    """Exact on the benchmark's numbers, once they are scaled to whole ones. It gives no prices."""
    import networkx as nx

    tails, heads, costs, supply, room = (part.tolist() for part in network(game))
    graph, n = nx.MultiDiGraph(), len(supply)
    graph.add_node(-1, demand=round(2 * sum(supply)))
    for x in range(n):
        graph.add_node(x, demand=-round(2 * supply[x]))
        graph.add_edge(n + x, -1, capacity=round(2 * room[x]))
        graph.add_edge(n + x, -1, weight=400)
    for x, to, cost in zip(tails, heads, costs, strict=True):
        graph.add_edge(x, n + to, weight=round(400 * cost))
    return nx.network_simplex(graph)[0]


def nashpy(game):
    import nashpy
    import numpy as np

    from learnlaws.definitions.game import normal_form
    from learnlaws.files.game import parse_game

    form = normal_form(parse_game(game))
    matrices = nashpy.Game(np.array(form.A, float), np.array(form.B, float))
    return [side.tolist() for side in next(matrices.support_enumeration())]


def gambit(game):
    """The game as a tree, solved exactly in its sequence form. Needs pygambit 17."""
    import io

    import pygambit

    number = {x: i for i, x in enumerate(game["instances"], 1)}
    options = {x: {x: 0} for x in number}
    for move in game["moves"]:
        options[move["from"]][move["to"]] = Fraction(str(move["cost"]))
    draws = [(x, y, m) for x, both in game["instances"].items() for y, m in both.items() if m]
    total = sum(m for _, _, m in draws)
    chances = " ".join(f'"{x} {y}" {Fraction(m, total)}' for x, y, m in draws)
    lines = ['EFG 2 R "" { "C" "A" }', f'c "" 1 "" {{ {chances} }} 0']

    def verdict(x, cost, *outcomes):
        lines.append(f'p "" 1 {number[x]} "" {{ "flag" "pass" }} 0')
        for outcome in outcomes:
            payoffs = f"{game['classifier'][outcome]}, {game['adversary'][outcome] - cost}"
            lines.append(f't "" {len(lines)} "o{len(lines)}" {{ {payoffs} }}')

    for x, y, _ in draws:
        if y == "negative":
            verdict(x, 0, "false_positive", "true_negative")
            continue
        actions = " ".join(f'"{to}"' for to in options[x])
        lines.append(f'p "" 2 {number[x]} "" {{ {actions} }} 0')
        for to, cost in options[x].items():
            verdict(to, cost, "true_positive", "false_negative")
    tree = pygambit.read_efg(io.StringIO("\n".join(lines)))
    return str(pygambit.nash.lcp_solve(tree, rational=True).equilibrium)


if __name__ == "__main__":
    peer, path, out = sys.argv[1:]
    with open(path) as given, open(out, "w") as file:
        file.write(json.dumps(globals()[peer](json.load(given))))
