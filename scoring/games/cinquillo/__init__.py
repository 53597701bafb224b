"""Cinquillo: rows that grow from the fives."""
