"""Random programs, printed by the tool that made them, give that tool's own predictions."""

import re

import numpy as np
import pyoperon as operon
from gplearn import genetic

PROGRAMS = 500


def data():
    """Three variables, with zeros, negative values, and values inside gplearn's guard of 0.001."""
    random = np.random.default_rng(1)
    x = random.normal(size=(200, 3)) * 2
    x[random.random(x.shape) < 0.1] = 0
    x[random.random(x.shape) < 0.05] *= 1e-3
    return x.astype(np.float32).astype(float)


def values(warpeval, texts, x, *arguments):
    table = "".join(",".join(map(repr, row)) + "\n" for row in x.tolist())
    return np.loadtxt(warpeval.rows("\n".join(texts), table, *arguments), delimiter=",").T


def agreement(warpeval, texts, theirs, tolerance, *arguments):
    """Whether each cell agrees. Where a program magnifies rounding, as tan(1e6) does, it also
    magnifies a small change of the data and the constants, and that widens the bound."""
    x, random = data(), np.random.default_rng(2)

    def nudge(value):
        return value * (1 + random.uniform(-1, 1, np.shape(value)) * tolerance / 100)

    def nudge_text(text):
        return re.sub(r"\d+\.\d+", lambda number: str(nudge(float(number[0]))), text)

    ours = values(warpeval, texts, x, *arguments)
    nearby = [values(warpeval, map(nudge_text, texts), nudge(x), *arguments) for _ in range(6)]
    with np.errstate(all="ignore"):
        close = np.isclose(ours, theirs, rtol=tolerance, atol=tolerance / 100, equal_nan=True)
        agree = close | (abs(ours - theirs) <= 16 * np.max(abs(nearby - ours), axis=0))
    print(f"of {close.size} cells, {close.sum()} are within {tolerance} and {agree.sum()} agree")
    assert close.mean() > 0.99
    return agree


def test_gplearn(warpeval):
    functions = "add sub mul div sqrt log abs neg inv max min sin cos tan"
    search = genetic.SymbolicRegressor(
        population_size=PROGRAMS, generations=1, function_set=functions.split(), random_state=1
    )
    x = data()
    (programs,) = search.fit(x, x[:, 0])._programs
    for program in programs:  # it prints three decimals of a constant
        program.program = [round(n, 3) if isinstance(n, float) else n for n in program.program]
    theirs = np.array([program.execute(x) for program in programs])
    texts = list(map(str, programs))
    assert agreement(warpeval, texts, theirs, 1e-11, "--dialect", "gplearn").all()


def test_pyoperon(warpeval):
    x = np.asfortranarray(data(), dtype=np.float32)  # the dataset is only a view of it
    dataset = operon.Dataset(x)
    problem = operon.Problem(dataset)
    kinds = operon.NodeType.__members__
    problem.ConfigurePrimitiveSet(sum(int(kind) for name, kind in kinds.items() if name != "Dyn"))
    grammar = problem.PrimitiveSet
    create = operon.BalancedTreeCreator(grammar, dataset.VariableHashes, 0.0)
    draw = operon.NormalCoefficientInitializer()
    draw.ParameterizeDistribution(0, 1)
    random = operon.RandomGenerator(1)

    def predict(tree):
        return np.array(operon.Evaluate(tree, dataset, operon.Range(0, dataset.Rows)))

    texts, theirs, infinite = [], [], []
    for index in range(PROGRAMS):
        tree = create(random, 3 + index % 18, 1, 10)
        draw(random, tree)
        texts.append(operon.InfixFormatter.Format(tree, dataset, 15))
        theirs.append(predict(tree))
        nodes = tree.Nodes
        parts = [
            operon.Tree(nodes[i - n.Length : i + 1]).UpdateNodes() for i, n in enumerate(nodes)
        ]
        infinite.append(np.any([np.isinf(predict(part)) for part in parts], axis=0))
    agree = agreement(
        warpeval, texts, np.array(theirs), 1e-4, "--dialect", "operon", "--precision", "f32"
    )
    # Operon's maths is approximate: its sqrt(Inf) is NaN and its exp(-Inf) is above 0. Beside that,
    # a last bit decides a few cells, as in tan(acos(0)).
    different = ~agree & ~np.array(infinite)
    print(f"{different.sum()} cells differ without an infinity on the way")
    assert different.mean() < 0.001
