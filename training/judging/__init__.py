"""Fits the judge, on scenes of designs that the networks were not trained on."""
