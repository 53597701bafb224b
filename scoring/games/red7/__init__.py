"""Red7: lead under the current rule, or be out."""
