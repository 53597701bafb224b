"""Scoring over HTTP: typed cards, and photos with their uploads and their queue."""
