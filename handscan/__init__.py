"""Photograph playing cards; handscan names them and scores them."""
