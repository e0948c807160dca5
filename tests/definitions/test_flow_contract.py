"""The real maximum flow meets the contract that the proofs of the construction assume."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

from learnlaws.definitions.game.max_flow import bipartite_flow
from tests.definitions.flow_contract import MaximumFlow
from tests.laws.wrong.construction import half_a_flow


@st.composite
def networks(draw):
    """Supplies, routes with what they carry, and capacities. Many are 0, and many are above 1."""
    r = draw(st.randoms(use_true_random=False))
    xs = range(r.randint(1, 6))

    def amount():
        return Fraction(r.choice([0, r.randrange(4), r.randrange(40)]), r.randint(1, 3))

    routes = {x: {t: amount() for t in xs if r.random() < 0.4} for x in xs}
    return {x: amount() for x in xs}, routes, {t: amount() for t in xs}


def meets_the_contract(solve, network):
    """The cut is the least that could serve: all that unused supply can still reach."""
    (supply, routes, _), (flow, _) = network, solve(*network)
    senders = {x for x in supply if flow.leaving[x] < supply[x]}
    for _ in supply:
        receivers = {t for x in senders for t in routes[x]}
        senders |= {
            x for x in supply for t in receivers & set(routes[x]) if routes[x][t] + flow.along[x][t]
        }
    call = MaximumFlow(*network, flow, senders.__contains__, receivers.__contains__)
    pairs = list(product(supply, repeat=2))
    assert all(call.is_valid_input(x, t) for x, t in pairs)
    return all(
        call.is_bounded(x)
        and call.is_conserved(x)
        and call.cut_separates(x)
        and call.takes_back_what_is_there(x, t)
        and call.cut_is_full(x, t)
        for x, t in pairs
    )


@given(networks())
def test_the_maximum_flow_meets_its_contract(network):
    assert meets_the_contract(bipartite_flow, network)


def without_taking_back(supply, routes, capacity):
    return bipartite_flow(supply, {x: dict.fromkeys(routes[x], 0) for x in routes}, capacity)


@pytest.mark.parametrize("wrong", [half_a_flow(bipartite_flow), without_taking_back])
def test_a_smaller_flow_does_not(wrong):
    search = settings(max_examples=1000, phases=[Phase.generate])
    network = find(networks(), lambda n: not meets_the_contract(wrong, n), settings=search)
    assert meets_the_contract(bipartite_flow, network)
