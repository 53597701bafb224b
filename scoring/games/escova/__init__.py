"""Escova and Escoba: captures that make 15, and the points of the piles."""
