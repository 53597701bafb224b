from collections.abc import Callable

from handscan.vision.load.photo import Photo
from handscan.vision.pixels import Pixels
from handscan.vision.reading import Reading

_TURNS = ()


def read_photo(photo: Photo, recognise: Callable[[Pixels], Reading]) -> Reading:
    return recognise(photo.pixels).scaled(photo.scale)
