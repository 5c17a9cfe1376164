"""A set of expressions cut or cycled to a shape, with its data, as every entrant gets it.

The engine's parser reads the texts. Peers are built from its postfix form, through `fold`.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
from library import Array, Expressions, Library, Output, Precision, expressions_of

T = TypeVar("T")
BINARY = {"+", "-", "*", "/", "^", "min", "max", "hypot"}
INDEXED = re.compile(r"([xp])(\d+)")
SEED = 1


class Shape(NamedTuple):
    expressions: int
    rows: int


class Leaf(NamedTuple):
    """A variable ("x") or parameter ("p") with its index from 0, or a literal ("")."""

    kind: str
    position: int = 0
    value: float = 0


@dataclass(frozen=True)
class Settings:
    library: Library
    threads: int
    kernel_cache: Path


@dataclass
class Workload:
    settings: Settings
    texts: list[bytes]  # the distinct expressions; expression i is texts[i % len(texts)]
    vectors: list[list[float]]  # their parameters
    shape: Shape
    x: Array  # [variables][rows]
    target: Array

    @staticmethod
    def load(settings: Settings, path: Path, shape: Shape) -> "Workload":
        texts = path.read_bytes().splitlines()
        lines = path.with_suffix(".params").read_text().splitlines()
        if not texts or len(lines) != len(texts):
            raise ValueError(f"{path}: {len(texts)} expressions, {len(lines)} lines of parameters")
        variables = max(map(int, re.findall(rb"\bx(\d+)", b" ".join(texts))), default=1)
        vectors = [
            [float(value) for value in line.split(",") if value]
            for line in lines[: shape.expressions]
        ]
        data = np.random.default_rng(SEED).uniform(0.5, 2.5, (variables + 1, shape.rows))
        return Workload(settings, texts[: shape.expressions], vectors, shape, data[1:], data[0])

    def cycled(self, items: list[T]) -> list[T]:
        count = self.shape.expressions
        return (items * -(-count // len(items)))[:count]

    @cached_property
    def parameter_counts(self) -> Array:
        return np.resize([len(vector) for vector in self.vectors], self.shape.expressions)

    @cached_property
    def parameters(self) -> Array:
        values = np.array([value for vector in self.vectors for value in vector], np.float64)
        return np.resize(values, self.parameter_counts.sum())

    @cached_property
    def expressions(self) -> Expressions:
        return expressions_of(self.cycled(self.texts), self.parameter_counts)

    @cached_property
    def postfix(self) -> list[list[str]]:
        return [self.settings.library.postfix(text, len(self.x)) for text in self.texts]

    @property
    def nodes(self) -> int:
        return sum(self.cycled([len(tokens) for tokens in self.postfix]))

    def fold(
        self, index: int, leaf: Callable[[Leaf], T], operate: Callable[[str, Sequence[T]], T]
    ) -> T:
        """Builds an expression bottom up.

        A power with a literal exponent from -2 to 5 arrives as "^K" with one operand, so that a
        peer can multiply as warpeval does.
        """
        stack: list[T] = []
        previous = ""
        for token in self.postfix[index % len(self.texts)]:
            if indexed := INDEXED.fullmatch(token):
                stack.append(leaf(Leaf(indexed[1], int(indexed[2]) - 1)))
            elif token == "^" and re.fullmatch("-[12]|[0-5]", previous):
                stack[-2:] = [operate("^" + previous, stack[-2:-1])]
            elif token in BINARY:
                stack[-2:] = [operate(token, stack[-2:])]
            elif token[0].islower():
                stack[-1:] = [operate(token, stack[-1:])]
            else:
                stack.append(leaf(Leaf("", value=float(token))))
            previous = token
        return stack[0]

    def constant(self, index: int, leaf: Leaf) -> float:
        return self.vectors[index % len(self.texts)][leaf.position] if leaf.kind else leaf.value

    def blank_result(self, precision: Precision, output: Output) -> Array:
        """Host memory, already touched, in which a cell left unwritten fails the check."""
        if output is Output.loss:
            return np.full(self.shape.expressions, np.nan)
        return np.full(self.shape, np.nan, precision.dtype)


class Trial(NamedTuple):
    """What an entrant hands over to be timed and checked."""

    output: Output
    run: Callable[[], object]  # returns when the result is complete
    read: Callable[[slice], Array]  # part of the flattened result


Entrant = Callable[[Workload, Precision, Sequence[Output]], Iterator[Trial]]
