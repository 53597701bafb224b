"""Solves Truco by counterfactual regret minimisation, and trains a best response to it."""
