import cv2

from handscan.datasets.builtin import builtin_deck
from handscan.scoring.cards import Family
from handscan.synth.scenes import make_scene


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


def saved_photos(folder):
    """A folder of four pictures of three cards with its labels.csv, and their scenes."""
    folder.mkdir()
    scenes = [make_scene(builtin_deck(Family.SPANISH), 50, index) for index in range(4)]
    rows = ["file,cards"]
    for index, scene in enumerate(scenes):
        cv2.imwrite(str(folder / f"{index}.jpg"), scene.image)
        rows.append(f"{index}.jpg,{' '.join(str(laid.card) for laid in scene.cards)}")
    (folder / "labels.csv").write_text("\n".join(rows))
    return scenes
