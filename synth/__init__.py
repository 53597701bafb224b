"""Seeded scenes of cards with exact labels."""
