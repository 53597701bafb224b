"""From read corners and template matches to one reading."""
