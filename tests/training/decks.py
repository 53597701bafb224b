from handscan.datasets.builtin import builtin_deck
from handscan.scoring.cards import Family


def saved_deck(folder, indexed=True):
    """A folder of a few Spanish cards' images."""
    folder.mkdir()
    for card, face in list(builtin_deck(Family.SPANISH).faces.items())[:24:4]:
        width, height = face.size
        art = (
            face
            if indexed
            else face.crop((width // 4, 0, width - width // 4, height)).resize(face.size)
        )
        art.save(folder / f"{card}.png")
    return folder
