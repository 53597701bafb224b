"""Starts a network from exported weights, so that training goes on where a release left off."""

from itertools import pairwise

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

from handscan.vision.read import labels
from training.networks.models import FaceReader

_WEIGHT_SIZE = 0.06
"""The root mean square at which Muon's updates and its decay balance."""
_NEVER = -10
"""The log of a chance so low that the answer was never taught."""
_WHOLE = ("weight", "bias", "running_mean", "running_var")


def inherit(network: nn.Module, model: bytes, sample: list[Tensor]) -> None:
    """Give ``network`` the layers of an ONNX file whose names it has too.

    A convolution may be wider than the file's; its other channels start afresh.
    Export folds each batch normalisation into the convolution before it. They are taken apart
    again so that, on the ``sample`` batch, the network answers as the file does.
    """
    graph = onnx.load_from_string(model).graph
    stored = {name: value.to(sample[0].device) for name, value in _weights(graph).items()}
    modules = dict(network.named_modules())
    hooks = []
    with torch.no_grad():
        for node in graph.node:
            name, values = _module_name(node.name), [stored.get(it) for it in node.input[1:]]
            if node.op_type.endswith("izeLinear"):
                continue
            layer, after = modules.get(name), modules.get(name.removesuffix("0") + "1")
            if isinstance(layer, nn.Conv2d) and isinstance(after, nn.BatchNorm2d):
                hooks.append(_unfold(layer, after, *values))
            elif isinstance(layer, nn.Conv2d | nn.Linear | nn.BatchNorm1d):
                values = [stored[node.input[1]].T] if node.op_type == "MatMul" else values
                for field, value in zip(_WHOLE, values, strict=False):
                    getattr(layer, field).copy_(value)
        network.train()(*sample)
    for hook in hooks:
        hook.remove()
    if isinstance(network, FaceReader):
        _make_room_for_backs(network, sample)


def _make_room_for_backs(reader: FaceReader, sample: list[Tensor]) -> None:
    """A face reader that never met a back calls it no card, so that answer is shared out.

    Its own answer for backs has sunk too low to be trained up again.
    """
    with torch.no_grad():
        marks = reader.eval()(*sample)[0][:, : labels.MARK_COUNT]
        if marks.log_softmax(1)[:, labels.BACK].max() < _NEVER:
            for parameter in reader.head.parameters():
                parameter[labels.BACK] = parameter[labels.NOT_A_CORNER]


def _weights(graph: onnx.GraphProto) -> dict[str, Tensor]:
    """By the names under which layers take them. Those stored in 8 bits are floats again."""
    stored = {it.name: torch.tensor(numpy_helper.to_array(it)) for it in graph.initializer}
    for node in graph.node:
        if node.op_type == "DequantizeLinear" and node.input[0] in stored:
            whole, scale, zero = (stored[name].float() for name in node.input)
            axis = next((it.i for it in node.attribute if it.name == "axis"), 0)
            shape = [-1 if each == axis else 1 for each in range(whole.ndim)]
            stored[node.output[0]] = (whole - zero.reshape(shape)) * scale.reshape(shape)
    return stored


def _module_name(node: str) -> str:
    """``/to8/to8.2/body/body.0/Conv`` is the module ``to8.2.body.0``."""
    steps = pairwise(node.strip("/").split("/"))
    return ".".join(step for step, after in steps if not after.startswith(step + "."))


def _unfold(
    layer: nn.Conv2d, norm: nn.BatchNorm2d, weight: Tensor, bias: Tensor
) -> torch.utils.hooks.RemovableHandle:
    # Without the idle channels of `widening`.
    weight, bias = weight[: layer.out_channels, : layer.in_channels], bias[: layer.out_channels]
    outputs, inputs = weight.shape[:2]
    scale = weight.flatten(1).square().mean(1).sqrt().clamp(min=1e-8) / _WEIGHT_SIZE
    layer.weight.mul_(_WEIGHT_SIZE / layer.weight.std())
    layer.weight[:outputs].zero_()[:, :inputs] = weight / scale[:, None, None, None]

    def calibrate(_: nn.Module, given: tuple[Tensor]) -> None:
        variance, mean = torch.var_mean(given[0], (0, 2, 3))
        norm.running_mean.copy_(mean)
        norm.running_var.copy_(variance)
        norm.weight[:outputs] = scale * (variance[:outputs] + norm.eps).sqrt()
        norm.bias[:outputs] = scale * mean[:outputs] + bias

    return norm.register_forward_pre_hook(calibrate)
