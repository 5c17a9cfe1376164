"""A DEAP search in which warpeval fits the constants of each generation and scores it.

pip install deap && python examples/deap_search.py [cpu|interpreter|transpiler]
"""

import math
import operator
import random
import sys
from functools import partial
from typing import Any

import numpy as np
import warpeval
from deap import algorithms, base, creator, gp, tools

# warpeval knows add, sub, mul and cos. Any other primitive gets its meaning from a definition.
DEFINITIONS = ["soft_div(a, b) = a / sqrt(1 + b^2)"]


def make_toolbox(variables: int) -> tuple[Any, list[str]]:
    primitives = gp.PrimitiveSet("main", variables)
    for function in (operator.add, operator.sub, operator.mul):
        primitives.addPrimitive(function, 2)
    primitives.addPrimitive(math.cos, 1)
    primitives.addPrimitive(lambda a, b: a / math.sqrt(1 + b * b), 2, name="soft_div")
    primitives.addEphemeralConstant("constant", partial(random.uniform, -2, 2))
    creator.create("Loss", base.Fitness, weights=(-1.0,))
    creator.create("Individual", gp.PrimitiveTree, fitness=creator.Loss)
    toolbox = base.Toolbox()
    toolbox.register("tree", gp.genHalfAndHalf, primitives, 1, 3)
    toolbox.register("mate", gp.cxOnePoint)
    toolbox.register(
        "mutate", gp.mutUniform, expr=partial(gp.genGrow, min_=0, max_=2), pset=primitives
    )
    for step in ("mate", "mutate"):
        toolbox.decorate(step, gp.staticLimit(len, 20))
    return toolbox, primitives.arguments


def score(trees: list[Any], data: warpeval.Data) -> warpeval.FitResult:
    """The trees go over as they are. Their constants come back in the order in which they stand."""
    batch = warpeval.Batch(data, trees, define=DEFINITIONS, constants="free", derivatives=True)
    result = batch.fit(iterations=10)
    for tree, values, loss in zip(trees, result.parameters, result.mse, strict=True):
        places = [i for i, node in enumerate(tree) if isinstance(type(node), gp.MetaEphemeral)]
        for place, value in zip(places, values, strict=True):
            tree[place] = type(tree[place])()  # a new node: offspring share their parents'
            tree[place].value = float(value)
        tree.fitness.values = (loss * 1.02 ** len(tree) if math.isfinite(loss) else math.inf,)
    return result


def main(evaluator: str = "cpu") -> None:
    random.seed(3)
    X = np.random.default_rng(1).uniform(-2, 2, (362, 2))
    y = 2.5 * X[:, 0] ** 2 + np.cos(1.5 * X[:, 1])
    toolbox, names = make_toolbox(X.shape[1])
    data = warpeval.Data(warpeval.Engine(evaluator), X, y, names=names)
    population = [creator.Individual(toolbox.tree()) for _ in range(500)]
    score(population, data)
    for _ in range(25):
        offspring = algorithms.varAnd(tools.selTournament(population, 499, 4), toolbox, 0.7, 0.3)
        score([tree for tree in offspring if not tree.fitness.valid], data)
        population = tools.selBest(population, 1) + offspring
    best = score(tools.selBest(population, 1), data)
    print(f"{best.mse[0]:.3g}", best.expressions[0])


if __name__ == "__main__":
    main(*sys.argv[1:])
