"""Teaching a deck, from photos of its suits or from a folder of card images."""

from handscan.vision.learn.cutting import Cutout, cut_cards
from handscan.vision.learn.lessons import (
    DECK_SIZES,
    Lesson,
    learn_from_cutouts,
    learn_from_folder,
    learn_from_photos,
    suits_to_learn,
)
from handscan.vision.learn.sources import learn_from_files

__all__ = [
    "DECK_SIZES",
    "Cutout",
    "Lesson",
    "cut_cards",
    "learn_from_cutouts",
    "learn_from_files",
    "learn_from_folder",
    "learn_from_photos",
    "suits_to_learn",
]
