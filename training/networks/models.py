"""The finder, and the readers of corners, faces and pintas."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from handscan.vision.read import labels, pinta
from handscan.vision.read.face_crops import MASK_SHAPE


def _conv(before: int, after: int, stride: int = 1, kernel: int = 3, gap: int = 1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(before, after, kernel, stride, kernel // 2 * gap, gap, bias=False),
        nn.BatchNorm2d(after),
        nn.ReLU(inplace=True),
    )


class _Residual(nn.Module):
    """It begins by adding little, so that one can be put into a trained network."""

    def __init__(self, channels: int, gap: int = 1) -> None:
        super().__init__()
        self.body = _conv(channels, channels, gap=gap)
        nn.init.constant_(self.body.get_parameter("1.weight"), 0.1)

    def forward(self, features: Tensor) -> Tensor:
        result: Tensor = features + self.body(features)
        return result


class Finder(nn.Module):
    """An image to 15 maps at stride 8, and 7 at stride 16.

    The first are: the logit of a left corner, of a right corner and of a face-up card; then, for
    left and for right, a pose (the anchor's offset in cells, and the two vectors). The others
    are a vote for a whole card or back: the logit of its being right, its centre, and its two axes.
    """

    def __init__(self) -> None:
        super().__init__()
        self.to8 = nn.Sequential(
            _conv(3, 16, 2), _conv(16, 32, 2), _Residual(32), _conv(32, 64, 2), _Residual(64)
        )
        self.to16 = nn.Sequential(_conv(64, 96, 2), _Residual(96), _Residual(96))
        self.to32 = nn.Sequential(
            _conv(96, 128, 2), _Residual(128), _Residual(128), _conv(128, 96, kernel=1),
            _Residual(96, gap=2),
        )  # fmt: skip
        self.at16 = nn.Sequential(_Residual(96), _conv(96, 64, kernel=1))
        self.at8 = nn.Sequential(_Residual(64), _conv(64, 96, kernel=1))
        self.head = nn.Conv2d(96, 15, 1)
        self.body = nn.Sequential(_conv(96, 80, gap=2), _Residual(80), _Residual(80))
        self.body_head = nn.Conv2d(80, 7, 1)
        with torch.no_grad():
            self.body_head.weight.mul_(0.1)
            self.head.weight.mul_(0.1)
            self.head.get_parameter("bias").zero_()[:2] = -4

    def forward(self, image: Tensor) -> tuple[Tensor, Tensor]:
        fine = self.to8(image)
        middle = self.to16(fine)
        middle = self.at16[0](middle + functional.interpolate(self.to32(middle), scale_factor=2.0))
        fine = fine + functional.interpolate(self.at16[1](middle), scale_factor=2.0)
        return self.head(self.at8(fine)), self.body_head(self.body(middle))


class Reader(nn.Module):
    """A corner's two crops to the logits of its mark and suit, and a correction of its pose."""

    def __init__(self) -> None:
        super().__init__()
        self.index = nn.Sequential(
            _conv(3, 16, 2), _conv(16, 48, 2), _Residual(48), _conv(48, 80, 2), _Residual(80),
            _conv(80, 96, 2), nn.Flatten(), nn.Linear(96 * 5 * 4, 192, bias=False),
        )  # fmt: skip
        self.top = nn.Sequential(
            _conv(3, 16, 2), _conv(16, 32, 2), _Residual(32), _conv(32, 64, 2), _Residual(64),
            _conv(64, 96, 2), _Residual(96), _conv(96, 128, 2), nn.Flatten(),
            nn.Linear(128 * 3 * 3, 192, bias=False),
        )  # fmt: skip
        self.joint = nn.Sequential(
            nn.BatchNorm1d(384),
            nn.ReLU(),
            nn.Linear(384, 256, bias=False),
            nn.BatchNorm1d(256),
            nn.ReLU(),
        )
        self.head = nn.Linear(256, labels.MARK_COUNT + labels.SUIT_COUNT + 6)

    def forward(self, index: Tensor, top: Tensor) -> tuple[Tensor]:
        return (self.head(self.joint(torch.cat([self.index(index), self.top(top)], 1))),)


class FaceReader(nn.Module):
    """A card's cut to the logits of its mark and suit with a correction of its outline, and to
    the logits of a mask of what is the card's own."""

    def __init__(self) -> None:
        super().__init__()
        self.top = nn.Sequential(
            _conv(3, 20, 2), _conv(20, 48, 2), _Residual(48), _conv(48, 80, 2), _Residual(80),
            _conv(80, 128, 2), _Residual(128), _Residual(128),
        )  # fmt: skip
        self.joint = nn.Sequential(
            _conv(128, 128, 2), nn.Flatten(), nn.Linear(128 * 4 * 2, 320, bias=False),
            nn.BatchNorm1d(320), nn.ReLU(),
        )  # fmt: skip
        self.head = nn.Linear(320, labels.MARK_COUNT + labels.SUIT_COUNT + 8)
        self.mask_head = nn.Conv2d(128, 4, 1)

    def forward(self, face: Tensor) -> tuple[Tensor, Tensor]:
        features = self.top(face)
        own = functional.pixel_shuffle(self.mask_head(features), 2).reshape(-1, *MASK_SHAPE)
        return self.head(self.joint(features)), own


class PintaReader(nn.Module):
    """A strip along a card's short edge to the logits of the suit that its frame tells."""

    def __init__(self) -> None:
        super().__init__()
        self.edge = nn.Sequential(
            _conv(3, 16, 2), _conv(16, 24, 2), _Residual(24), _conv(24, 40, 2), _Residual(40),
            _conv(40, 48, 2), _conv(48, 48, 2), nn.Flatten(), nn.Linear(48 * 2 * 5, 64, bias=False),
            nn.BatchNorm1d(64), nn.ReLU(),
        )  # fmt: skip
        self.head = nn.Linear(64, len(pinta.SUITS))

    def forward(self, strip: Tensor) -> tuple[Tensor]:
        return (self.head(self.edge(strip)),)
