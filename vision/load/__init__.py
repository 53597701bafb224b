"""The first stage: a file, its bytes or an array in; upright pixels out."""
