"""What every request passes first: who may ask, from where, and how much they may send."""
