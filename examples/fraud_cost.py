"""What does a fraud filter cost? `learnlaws run examples/fraud_cost.py` finds the bug in this.

The payments are made up. One honest payment in twenty was sampled, so each has a weight of 20.
"""

import numpy as np

Payments = dict[str, np.ndarray]
REVIEW, BLOCK, PRICE_OF_A_REVIEW = 0.3, 0.9, 8.0


def fraud_rate(payments: Payments, weight_col: str) -> float:
    return float(np.average(payments["is_fraud"], weights=payments[weight_col]))


def cost_per_payment(payments: Payments, weight_col: str) -> float:
    score, weight = payments["score"], payments[weight_col]
    missed = payments["is_fraud"] & (score < REVIEW)
    reviewed = (score >= REVIEW) & (score < BLOCK)
    losses = np.sum(weight * missed * payments["amount"])
    return float((losses + PRICE_OF_A_REVIEW * reviewed.sum()) / weight.sum())


random = np.random.default_rng(0)
is_fraud = random.random(2000) < 0.1
payments: Payments = {
    "customer": np.array([f"customer {n}" for n in range(2000)]),
    "is_fraud": is_fraud,
    "score": np.where(is_fraud, random.beta(5, 2, 2000), random.beta(1, 6, 2000)).round(2),
    "amount": random.lognormal(4, 1, 2000).round(2),
    "weight": np.where(is_fraud, 1.0, 20.0),
}
print(f"Fraud rate: {fraud_rate(payments, 'weight'):.2%}")
print(f"Cost per payment: {cost_per_payment(payments, 'weight'):.2f}")
