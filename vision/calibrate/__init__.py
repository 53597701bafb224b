"""The last stage: how likely the cards are to be right. `confidence.calibrate` runs it."""
