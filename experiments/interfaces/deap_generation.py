"""Times the losses of one DEAP generation, from its trees, by DEAP with NumPy and by warpeval.

python3 experiments/interfaces/deap_generation.py [cpu|interpreter|transpiler]
"""

import operator
import random
import sys
from functools import partial
from typing import Any

import numpy as np
import warpeval
from deap import gp
from timing import quickest


def compare(engine: warpeval.Engine, rows: int, depth: int) -> None:
    primitives = gp.PrimitiveSet("main", 2)
    for binary in (operator.add, operator.sub, operator.mul):
        primitives.addPrimitive(binary, 2)
    for unary in (operator.neg, np.cos, np.sin):
        primitives.addPrimitive(unary, 1)
    primitives.addEphemeralConstant(f"constant_{rows}_{depth}", partial(random.uniform, -1, 1))
    random.seed(0)
    trees = [gp.PrimitiveTree(gp.genHalfAndHalf(primitives, 2, depth)) for _ in range(1000)]
    columns = np.random.default_rng(0).uniform(1, 2, (2, rows))
    y = columns[0] * columns[1]
    data = warpeval.Data(engine, columns.T, y, names=primitives.arguments)

    def by_deap() -> Any:
        return [np.mean((gp.compile(tree, primitives)(*columns) - y) ** 2) for tree in trees]

    def by_warpeval() -> Any:
        return warpeval.Batch(data, trees).mse()

    np.testing.assert_allclose(by_warpeval(), by_deap(), rtol=1e-9, atol=1e-25)
    theirs, ours = quickest(by_deap, 1), quickest(by_warpeval, 1)
    nodes = sum(map(len, trees)) / len(trees)
    print(
        f"| {rows:,} | {nodes:.0f} | {1e3 * theirs:.1f} | {1e3 * ours:.2f} | {theirs / ours:.1f} |"
    )


def main(evaluator: str = "cpu") -> None:
    print("| rows | nodes a tree | DEAP, ms | warpeval, ms | ratio |")
    engine = warpeval.Engine(evaluator)
    for rows, depth in ((362, 5), (362, 8), (10_000, 5)):
        compare(engine, rows, depth)


if __name__ == "__main__":
    main(*sys.argv[1:])
