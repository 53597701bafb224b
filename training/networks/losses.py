"""What each network is asked to minimise. Each function returns its named parts."""

import torch
from torch import Tensor
from torch.nn import functional

from handscan.scoring.cards import Family
from handscan.vision.read import labels


def finder_loss(maps: Tensor, votes: Tensor, *wanted: Tensor) -> dict[str, Tensor]:
    return _corner_loss(maps, *wanted[:5]) | _vote_loss(votes, *wanted[5:])


def corners_found(maps: Tensor, votes: Tensor, heat: Tensor, *rest: Tensor) -> Tensor:
    """The share of the corners in plain view that score over a third, there or a cell away."""
    best = functional.max_pool2d(maps[:, :2], 3, 1, 1).sigmoid()
    return (best[heat == 1] > 1 / 3).sum() / (heat == 1).sum().clamp(min=1)


def marks_read(answer: Tensor, *rest: Tensor) -> Tensor:
    """The share of the crops whose mark is read. The marks are the first whole numbers given."""
    mark = next(wanted for wanted in rest if wanted.dtype == torch.int64)
    return (answer[:, : labels.MARK_COUNT].argmax(1) == mark)[mark >= 0].float().mean()


def _vote_loss(
    votes: Tensor, wanted: Tensor, on_a_card: Tensor, known: Tensor
) -> dict[str, Tensor]:
    """A vote's logit learns how near the vote itself comes, where that is ``known``."""
    size = (wanted[..., 1:, :].norm(dim=-1).prod(-1) / 1.5).sqrt().clamp(min=0.3)
    errors = (votes[:, 1:].permute(0, 2, 3, 1).unflatten(-1, (3, 2)) - wanted).norm(dim=-1)
    error = errors @ errors.new_tensor([1, 0.3, 0.3]) / size
    right = on_a_card * torch.exp(-((error.detach() / 0.4) ** 2))
    # A large card has many voters, which must not drown those of the small ones.
    weight = on_a_card / size.clamp(min=1) ** 2
    return {
        "vote": 1.2 * (error * weight).sum() / weight.sum().clamp(min=1),
        "right": 2 * functional.binary_cross_entropy_with_logits(votes[:, 0], right, known),
    }


def _corner_loss(
    maps: Tensor, heat: Tensor, counts: Tensor, face: Tensor, pose: Tensor, weight: Tensor
) -> dict[str, Tensor]:
    logits, peak = maps[:, :2], (heat == 1).float()
    chance = logits.sigmoid()
    # CenterNet's focal loss (Zhou, Wang and Krähenbühl, "Objects as Points", 2019).
    missed = peak * (1 - chance) ** 2 * functional.logsigmoid(logits)
    invented = counts * (1 - heat) ** 4 * chance**2 * functional.logsigmoid(-logits)
    error = (maps[:, 3:].unflatten(1, (2, 6)).permute(0, 1, 3, 4, 2) - pose).abs()
    size = pose[..., 2:4].norm(dim=-1).clamp(min=0.4)
    total = weight.sum().clamp(min=1)
    return {
        "heat": -(missed + invented).sum() / peak.sum().clamp(min=8),
        "face": 2 * functional.binary_cross_entropy_with_logits(maps[:, 2], face),
        "offset": 0.6 * (error[..., :2].sum(-1) * weight).sum() / total,
        "vectors": 1.5 * (error[..., 2:].sum(-1) / size * weight).sum() / total,
    }


def _same_family() -> Tensor:
    table = torch.zeros(labels.SUIT_COUNT, labels.SUIT_COUNT, dtype=torch.bool)
    for family in Family:
        table[labels.suits_of(family), labels.suits_of(family)] = True
    return table


_SAME_FAMILY = _same_family()


def reader_loss(
    answer: Tensor, mark: Tensor, suit: Tensor, suit_shown: Tensor, change: Tensor
) -> dict[str, Tensor]:
    """A suit that is out of view is taught as an even chance of each."""
    marks, suits, correction = answer.split(
        [labels.MARK_COUNT, labels.SUIT_COUNT, change.shape[1]], dim=1
    )
    known = suit.clamp(min=0)
    rivals = _SAME_FAMILY.to(known.device)[known]
    even = rivals / rivals.sum(1, keepdim=True)
    wanted = torch.where(suit_shown[:, None], functional.one_hot(known, labels.SUIT_COUNT), even)
    logs = suits.masked_fill(~rivals, -1e4).log_softmax(1)
    surprise = (torch.xlogy(wanted, wanted) - wanted * logs).sum(1)
    return {
        "mark": functional.cross_entropy(marks, mark),
        "suit": (surprise * (suit >= 0)).mean() * 1.5,
        "pose": 0.8 * ((correction - change).abs().mean(1) * (mark != labels.NOT_A_CORNER)).mean(),
    }


def face_loss(
    answer: Tensor, mask: Tensor, mark: Tensor, suit: Tensor, change: Tensor, own: Tensor
) -> dict[str, Tensor]:
    parts = reader_loss(answer, mark, suit, torch.ones_like(suit, dtype=torch.bool), change)
    return parts | {"own": 1.5 * functional.binary_cross_entropy_with_logits(mask, own)}


def pinta_loss(answer: Tensor, suit: Tensor) -> dict[str, Tensor]:
    """The true suit even where the breaks are hidden, from which it learns the honest odds."""
    return {"suit": functional.cross_entropy(answer, suit)}
