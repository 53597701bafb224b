"""Muon (Jordan and others, 2024): momentum whose every update is made orthogonal.

PyTorch's own always works in bfloat16, which takes nine times as long on a processor without it.
"""

import torch
from torch import Tensor

_MOMENTUM = 0.9
_DECAY = 0.1
_NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)


def has_fast_bfloat(device: str) -> bool:
    if device == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())


class Muon:
    def __init__(self, weights: list[Tensor]) -> None:
        self._weights = weights
        self._velocities = [torch.zeros_like(_matrix(weight)) for weight in weights]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for weight, velocity in zip(self._weights, self._velocities, strict=True):
            gradient = _matrix(weight.grad)
            velocity.lerp_(gradient, 1 - _MOMENTUM)
            update = _orthogonal(gradient.lerp(velocity, _MOMENTUM))
            # Scaled so that a rate means what it does to AdamW.
            size = 0.2 * max(update.shape) ** 0.5
            _matrix(weight).mul_(1 - rate * _DECAY).sub_(update, alpha=rate * size)


def _matrix(weight: Tensor) -> Tensor:
    """A flat view of weights that are stored channels last."""
    return weight.permute(0, 2, 3, 1).flatten(1) if weight.ndim == 4 else weight


def _orthogonal(matrix: Tensor) -> Tensor:
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    a, b, c = _NEWTON_SCHULZ
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    if has_fast_bfloat(matrix.device.type):
        matrix = matrix.bfloat16()
    for _ in range(5):
        square = matrix @ matrix.T
        matrix = torch.addmm(
            matrix, torch.addmm(square, square, square, beta=b, alpha=c), matrix, beta=a
        )
    return matrix
