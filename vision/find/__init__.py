"""The second stage: where corners and whole cards are. `scales.find` runs it."""
