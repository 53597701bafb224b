"""Short films, made another way than `synth` makes them: cards pasted on felt, move by move."""

from functools import cache

import av
import cv2
import numpy as np

from handscan.datasets.builtin import builtin_deck
from handscan.scoring.cards import Card, Family

SIZE = (640, 360)
MIDDLE, RIGHT, LEFT = (320, 180, 0), (760, 170, 12), (-120, 190, -9)
"""Poses: x, y and degrees. The last two are out of sight."""
SKIN = (120, 150, 205)


@cache
def _face(code, family):
    if code == "hand":
        hand = np.zeros((130, 420, 4), np.uint8)
        cv2.ellipse(hand, (210, 65), (205, 60), 0, 0, 360, (*SKIN, 255), -1)
        return hand
    if code == "blank":
        return np.full((200, 130, 4), (235, 235, 235, 255), np.uint8)
    deck = builtin_deck(family)
    image = (deck.back if code == "back" else deck.faces[Card.from_code(code, family)]).convert(
        "RGBA"
    )
    face = cv2.cvtColor(np.asarray(image), cv2.COLOR_RGBA2BGRA)
    return cv2.resize(face, (130, 130 * image.height // image.width), interpolation=cv2.INTER_AREA)


class Table:
    """Each move adds to `frames`. `lying` holds what is on the table, lowest first."""

    def __init__(self, family=Family.SPANISH, felt=(58, 92, 40)):
        self.family, self.frames, self.lying = family, [], []
        self._felt = np.full((*SIZE[::-1], 3), felt, np.uint8)

    def put(self, code, pose=MIDDLE):
        self.lying.append((code, pose))
        return self

    def wait(self, frames=5):
        self.frames += [self._picture()] * frames
        return self

    def fly(self, code, start, end, frames=5, blur=25):
        """Move something over all that lies there."""
        under = self._picture()
        for pose in np.linspace(start, end, frames + 2)[1:-1]:
            self.frames.append(self._pasted(under.copy(), code, pose, blur))
        return self

    def deal(self, code, pose=MIDDLE, rest=5, **flight):
        return self.fly(code, RIGHT, pose, **flight).put(code, pose).wait(rest)

    def take(self, rest=5, **flight):
        code, pose = self.lying.pop()
        return self.fly(code, pose, LEFT, **flight).wait(rest)

    def slide(self, count, by, frames=6):
        """Move the top `count` things together, by (x, y)."""
        step = np.array([*by, 0]) / frames
        for _ in range(frames):
            self.lying[-count:] = [(code, pose + step) for code, pose in self.lying[-count:]]
            self.wait(1)
        return self

    def remove(self, count):
        del self.lying[-count:]
        return self

    def _picture(self):
        picture = self._felt.copy()
        for code, pose in self.lying:
            self._pasted(picture, code, pose, 0)
        return picture

    def _pasted(self, picture, code, pose, blur):
        face = _face(code, self.family)
        centre = np.array(face.shape[1::-1]) / 2
        move = cv2.getRotationMatrix2D(centre, pose[2], 1)
        move[:, 2] += np.array(pose[:2]) - centre
        layer = cv2.blur(cv2.warpAffine(face, move, SIZE), (blur or 1, 1))
        clear = cv2.cvtColor(255 - layer[..., 3], cv2.COLOR_GRAY2BGR)
        picture[:] = cv2.add(cv2.multiply(picture, clear, scale=1 / 255), layer[..., :3].copy())
        return picture


def heap(codes, **options):
    table = Table(**options).wait(2)
    for number, code in enumerate(codes.split()):
        table.deal(code, (320 + 14 * (number % 3), 180 - 8 * (number % 2), 17 * (number % 3) - 15))
    return table


def handheld(frames, shake=5, noise=4, drift=0.2):
    """The frames as a camera in a hand takes them."""
    rng = np.random.default_rng(0)
    grain = rng.normal(0, noise, (SIZE[1] + 32, SIZE[0], 3)).astype(np.int16)
    for number, frame in enumerate(frames):
        move = cv2.getRotationMatrix2D((320, 360), 0.3 * shake * np.sin(number / 7), 1)
        move[:, 2] += shake * np.sin([number / 3, number / 4]) + rng.normal(0, shake / 8, 2)
        frame = cv2.warpAffine(frame, move, SIZE, borderMode=cv2.BORDER_REPLICATE)
        frame = cv2.convertScaleAbs(frame, alpha=1 - drift * np.sin(number / 11) ** 2)
        yield cv2.add(frame, grain[rng.integers(32) :][: SIZE[1]], dtype=cv2.CV_8U)


def saved(path, frames, rate=30, *, start=0, sound=0):
    """In H.264, with a key frame in ten. A frame that is None is left out.

    Frames before number `start` are kept but not shown, as by a trim that does not encode again.
    `sound` is the seconds of a sound track.
    """
    with av.open(str(path), "w") as film:
        picture = film.add_stream("libx264", rate, {"preset": "ultrafast", "g": "10", "crf": "18"})
        picture.width, picture.height = SIZE
        track = film.add_stream("aac", 8000, layout="mono") if sound else None
        for number, pixels in enumerate(frames):
            if pixels is not None:
                frame = av.VideoFrame.from_ndarray(pixels, "bgr24")
                frame.pts = number - start
                film.mux(picture.encode(frame))
        film.mux(picture.encode())
        if track:
            silence = np.zeros((1, 8000 * sound), np.float32)
            samples = av.AudioFrame.from_ndarray(silence, "fltp", "mono")
            samples.rate, samples.pts = 8000, 0
            film.mux([*track.encode(samples), *track.encode()])
    return path
