"""The corner reader: one network finds card corners, a second reads them."""
