"""Solves Truco's strategy by counterfactual regret minimisation (CFR), in two parts.

`tantos` solves the envido and the flor by discounted CFR, for the chance of the match. It remembers
the calls, 15 kinds of hand and the exact score, and is a restricted Nash response to the `rivals`.
It is solved for two players under ``flor-cap-33``; other tables use it by a hand's percentile.

`tricks` solves the cards and the truco bet by Monte Carlo CFR, for two and for four players and
for each ladder of stakes. It remembers the bet, the tricks so far, each card by how many unseen
ones beat it, and the score in up to 14 classes.

The best response has the same abstraction. It is exact for the envido and the flor, and trained
against the fixed strategy for the tricks. So it is a lower bound: a rival who remembers more, or
who feigns recklessness, may win more.
"""
