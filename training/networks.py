"""The finder and the reader."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from handscan.vision.corners import labels


def _conv(before: int, after: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(before, after, kernel, stride, kernel // 2, bias=False),
        nn.BatchNorm2d(after),
        nn.ReLU(inplace=True),
    )


class _Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.body = _conv(channels, channels)

    def forward(self, features: Tensor) -> Tensor:
        result: Tensor = features + self.body(features)
        return result


class Finder(nn.Module):
    """An image to 15 maps at stride 8.

    The maps are: the logit of a left corner, of a right corner and of a face-up card; then, for
    left and for right, a pose (the anchor's offset in cells, and the two vectors).
    """

    def __init__(self) -> None:
        super().__init__()
        self.to8 = nn.Sequential(
            _conv(3, 16, 2), _conv(16, 32, 2), _Residual(32), _conv(32, 64, 2), _Residual(64)
        )
        self.to16 = nn.Sequential(_conv(64, 96, 2), _Residual(96))
        self.to32 = nn.Sequential(
            _conv(96, 128, 2), _Residual(128), _Residual(128), _conv(128, 96, kernel=1)
        )
        self.at16 = nn.Sequential(_Residual(96), _conv(96, 64, kernel=1))
        self.at8 = nn.Sequential(_Residual(64), _conv(64, 96, kernel=1))
        self.head = nn.Conv2d(96, 15, 1)
        with torch.no_grad():
            self.head.weight.mul_(0.1)
            self.head.get_parameter("bias").zero_()[:2] = -4

    def forward(self, image: Tensor) -> Tensor:
        fine = self.to8(image)
        middle = self.to16(fine)
        middle = self.at16(middle + functional.interpolate(self.to32(middle), scale_factor=2.0))
        maps: Tensor = self.head(self.at8(fine + functional.interpolate(middle, scale_factor=2.0)))
        return maps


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

    def forward(self, index: Tensor, top: Tensor) -> Tensor:
        answer: Tensor = self.head(self.joint(torch.cat([self.index(index), self.top(top)], 1)))
        return answer
