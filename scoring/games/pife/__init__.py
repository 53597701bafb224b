"""Pife and Cacheta: sets, runs and going out."""
