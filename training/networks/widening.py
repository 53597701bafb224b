"""Pads an 8-bit network's first layers with idle channels, which changes none of its answers.

ONNX Runtime has a fast kernel for convolutions whose inputs come in fours and outputs in eights.
On three colours, the first convolution would take nearly a third of the network's time.
"""

import numpy as np
import onnx
from onnx import helper, numpy_helper

_INPUTS, _OUTPUTS = 4, 8


def widen(model: onnx.ModelProto) -> None:
    graph = _Graph(model.graph)
    for image in model.graph.input:
        quantise = graph.reader_of(image.name)
        first = graph.convolution_after(quantise)
        graph.add_a_colour(quantise)
        graph.pad(graph.stored(first.input[1])[0], 1, _INPUTS)
        for parameters in first.input[1:]:
            numbers, scales, zero_points = graph.stored(parameters)
            graph.pad(numbers, 0, _OUTPUTS)
            graph.pad(scales, 0, _OUTPUTS, repeat=True)
            graph.pad(zero_points, 0, _OUTPUTS)
        second = graph.convolution_after(graph.reader_of(first.output[0]))
        graph.pad(graph.stored(second.input[1])[0], 1, _OUTPUTS)
    del model.graph.value_info[:]


class _Graph:
    def __init__(self, graph: onnx.GraphProto) -> None:
        self._graph = graph

    def reader_of(self, value: str) -> onnx.NodeProto:
        (node,) = (it for it in self._graph.node if value in it.input)
        return node

    def convolution_after(self, quantise: onnx.NodeProto) -> onnx.NodeProto:
        return self.reader_of(self.reader_of(quantise.output[0]).output[0])

    def stored(self, parameters: str) -> list[str]:
        """The names of what a layer's weights or biases are made from."""
        (node,) = (it for it in self._graph.node if parameters in it.output)
        return list(node.input)

    def pad(self, name: str, axis: int, multiple: int, *, repeat: bool = False) -> None:
        """With zeros, or with a ``repeat`` of the last value."""
        (stored,) = (it for it in self._graph.initializer if it.name == name)
        values = numpy_helper.to_array(stored)
        ends = [(0, -size % multiple * (it == axis)) for it, size in enumerate(values.shape)]
        padded = np.pad(values, ends, "edge" if repeat else "constant")
        stored.CopyFrom(numpy_helper.from_array(padded, name))

    def add_a_colour(self, quantise: onnx.NodeProto) -> None:
        wide = quantise.output[0]
        quantise.output[0], ends = f"{wide}_narrow", f"{wide}_ends"
        before, after = (0, 0, 0, 0), (0, 1, 0, 0)  # batch, colours, height, width
        amounts = np.array(before + after, np.int64)
        self._graph.initializer.append(numpy_helper.from_array(amounts, ends))
        node = helper.make_node("Pad", [quantise.output[0], ends], [wide], f"{wide}_Pad")
        self._graph.node.insert(list(self._graph.node).index(quantise) + 1, node)
