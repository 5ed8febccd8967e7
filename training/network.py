"""A small perceptron with rectified layers, and its fitting by Adam."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
BATCH = 512


class Network:
    def __init__(self, sizes: list[int], seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self.weights: list[Floats] = [
            (self.random.standard_normal((inputs, outputs)) / np.sqrt(inputs)).astype(np.float32)
            for inputs, outputs in zip(sizes[:-1], sizes[1:], strict=True)
        ]
        self.biases: list[Floats] = [np.zeros(outputs, np.float32) for outputs in sizes[1:]]

    def layers(self, inputs: Floats) -> list[Floats]:
        """The inputs, each hidden layer, and the logits."""
        values = [inputs]
        for weights, bias in zip(self.weights[:-1], self.biases[:-1], strict=True):
            values.append(np.maximum(values[-1] @ weights + bias, 0))
        return [*values, values[-1] @ self.weights[-1] + self.biases[-1]]

    def gradients(self, inputs: Floats, labels: Floats, weights: Floats) -> tuple[float, list[Floats]]:
        """The weighted cross-entropy, and its gradient for the weights and then the biases."""
        *values, logits = self.layers(inputs)
        # The first output says calcium. The second says vascular, and is asked only of calcium.
        truth = np.column_stack([labels > 0, labels > 1])
        counts = np.column_stack([weights, weights * truth[:, 0]]) / len(labels)
        loss = np.sum(counts * (np.logaddexp(0, logits) - truth * logits))
        error = counts * (0.5 + 0.5 * np.tanh(logits / 2) - truth)
        for_weights: list[Floats] = []
        for_biases: list[Floats] = []
        for layer in reversed(range(len(values))):
            for_weights.insert(0, values[layer].T @ error)
            for_biases.insert(0, error.sum(axis=0))
            if layer > 0:
                error = (error @ self.weights[layer].T) * (values[layer] > 0)
        return float(loss), for_weights + for_biases

    def fit(self, samples: Floats, epochs: int, rate: float = 2e-3, decay: float = 0.05) -> Iterator[float]:
        """Each row is a label, a weight and the inputs. Yields each epoch's loss."""
        parameters = self.weights + self.biases
        means = [np.zeros_like(parameter) for parameter in parameters]
        squares = [np.zeros_like(parameter) for parameter in parameters]
        batches = len(samples) // BATCH
        for epoch in range(epochs):
            order = self.random.permutation(len(samples))
            total = 0.0
            for number in range(batches):
                batch = samples[order[number * BATCH : (number + 1) * BATCH]]
                loss, gradients = self.gradients(batch[:, 2:], batch[:, 0], batch[:, 1])
                total += loss
                step = epoch * batches + number
                pace = rate * min(1, step / 300) * (1 - step / (epochs * batches))
                for parameter, gradient, mean, square in zip(parameters, gradients, means, squares, strict=True):
                    mean += 0.1 * (gradient - mean)
                    square += 0.01 * (gradient * gradient - square)
                    parameter -= pace * (mean / (np.sqrt(square) + 1e-8) + decay * (parameter.ndim - 1) * parameter)
            yield total / batches
