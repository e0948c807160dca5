import pytest

import proofs
from learnlaws.laws.registry import all_laws, declared
from proofs.harness import Proof

PROOFS = list(declared(proofs, Proof))
each_proof = pytest.mark.parametrize("proof", PROOFS, ids=lambda proof: proof.law)


@each_proof
def test_the_proof_goes_through(proof):
    assert set(proof.residues(proof.about)) == {0}


@each_proof
def test_the_same_proof_rejects_its_control(proof):
    assert any(residue != 0 for residue in proof.residues(proof.control))


@each_proof
def test_the_proof_states_its_scope_and_is_about_the_definition_of_its_law(proof):
    assert proof.scope.startswith("Scope: ")
    assert proof.about is all_laws()[proof.law].definition


def test_the_laws_marked_as_proved_are_those_with_a_proof():
    marked = [law.id for law in all_laws().values() if law.proved]
    assert sorted(proof.law for proof in PROOFS) == marked
