"""Fits the calibration, on designs and photos that the networks were not trained on."""
