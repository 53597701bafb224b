"""Makes the shipped weights from synthetic scenes. Not part of the wheel."""
