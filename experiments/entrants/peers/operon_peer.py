"""Operon, through pyoperon: its interpreter for a matrix, and its Levenberg-Marquardt for fits.

A number or a parameter times a variable becomes that variable's weight, as in Operon's own trees.
Operon cannot tie two leaves, so a fit leaves a parameter that occurs twice at its start.
"""

from collections import Counter
from importlib.metadata import version
from typing import Any, NamedTuple

from folding import fold_powers
from processes import Processes
from warpeval_entrant import Entrant, Leaf, np, require, serve

operon = require("pyoperon")

SAME_NAMES = "abs sqrt square cbrt exp log log1p sin cos tan asin acos atan sinh cosh tanh"
TYPES = {
    "+": "Add",
    "-": "Sub",
    "neg": "Sub",
    "*": "Mul",
    "/": "Div",
    "inv": "Div",
    "^": "Pow",
    "min": "Fmin",
    "max": "Fmax",
    **{name: name.capitalize() for name in (*SAME_NAMES.split(), "floor", "ceil")},
}


class Step(NamedTuple):
    """A node of Operon's. They stand in postfix order, with the operands reversed."""

    operator: str = ""
    arity: int = 0
    variable: int | None = None
    weight: Leaf | None = None  # a constant's value, or a variable's weight


def leaf_steps(node: Leaf) -> list[Step]:
    return [Step(variable=node.position) if node.kind == "variable" else Step(weight=node)]


def operator_steps(name: str, operands: list[list[Step]]) -> list[Step]:
    if name == "*":
        for (*_, factor), (*_, other) in (operands, operands[::-1]):
            is_plain_variable = other.variable is not None and other.weight is None
            if factor.weight and factor.variable is None and is_plain_variable:
                return [other._replace(weight=factor.weight)]
    return [step for operand in reversed(operands) for step in operand] + [
        Step(name, len(operands))
    ]


def parameter_of(step: Step) -> int | None:
    return step.weight.position if step.weight and step.weight.kind == "parameter" else None


class Operon(Entrant):
    version = f"pyoperon {version('pyoperon')}"
    precisions = ("f32",)
    outputs = ("host", "fit")
    operators = (*TYPES, "cube")
    processes: Processes | None = None

    def make_tree(self, expression: int, hashes: list[int]) -> tuple[Any, Any]:
        """The tree, and where each of its coefficients lies among the job's parameters."""
        job = self.job
        steps = fold_powers(
            job,
            expression,
            leaf_steps,
            operator_steps,
            lambda base: len(base) == 1 and parameter_of(base[0]) is None,
        )
        first = job.span(expression).start
        uses = Counter(map(parameter_of, steps))
        nodes, places = [], []
        for step in steps:
            parameter = parameter_of(step)
            if step.operator:
                node = operon.Node(getattr(operon.NodeType, TYPES[step.operator]))
                node.Arity = step.arity
            elif step.variable is None:
                node = operon.Node(operon.NodeType.Constant)
            else:
                node = operon.Node(operon.NodeType.Variable, hashes[step.variable])
            node.Value = step.weight.value if step.weight else 1
            node.Optimize = parameter is not None and (job.output != "fit" or uses[parameter] == 1)
            if parameter is not None:
                node.Value = job.parameters[first + parameter]
                places += [first + parameter] * node.Optimize
            nodes.append(node)
        return operon.Tree(nodes).UpdateNodes(), np.array(places, np.int64)

    def prepare(self) -> None:
        job = self.job
        with job.phase("upload"):
            self.table = np.asfortranarray(np.column_stack([job.x, job.target]), np.float32)
            self.dataset = operon.Dataset(self.table)
            self.rows = operon.Range(0, job.rows)
        variables = sorted(self.dataset.Variables, key=lambda variable: variable.Index)
        hashes = [variable.Hash for variable in variables[:-1]]
        with job.phase("lower"):
            made = [self.make_tree(i, hashes) for i in range(job.expressions)]
            self.trees, self.places = zip(*made, strict=True)
        if job.output == "fit":
            self.problem = operon.Problem(self.dataset)
            self.problem.TrainingRange = self.problem.TestRange = self.rows
            self.problem.Target, self.problem.InputHashes = variables[-1], hashes
            self.dispatch, self.random = (
                operon.DispatchTable(),
                operon.RandomGenerator(np.uint64(1)),
            )
            self.method = operon.LMOptimizer(self.dispatch, self.problem, job.iterations, 0)
            self.optimizer = operon.CoefficientOptimizer(self.method)
            self.processes = Processes(job, self.fit)

    def fit(self, expression: int) -> None:
        job, tree, places = self.job, self.trees[expression], self.places[expression]
        if len(places) == 0:
            errors = operon.Evaluate(tree, self.dataset, self.rows) - job.target
            job.losses[expression], job.taken[expression] = errors @ errors / job.rows, 0
            return
        tree.SetCoefficients(job.parameters[places].astype(np.float32))
        _, summary = self.optimizer(self.random, tree)
        # The summary halves the first sum of squares but not the last, so its `Success` would
        # discard every fit that does not halve the loss.
        squares = 2 * summary.InitialCost
        if summary.FinalCost < squares:
            job.vectors[places], squares = summary.FinalParameters, summary.FinalCost
        job.losses[expression] = squares / job.rows
        job.taken[expression] = summary.FunctionEvaluations

    def evaluate(self) -> None:
        job = self.job
        with job.phase("kernel"):
            if self.processes:
                job.vectors[:] = job.parameters
                self.processes.run()
                return
            parameters = job.parameters.astype(np.float32)
            for tree, places in zip(self.trees, self.places, strict=True):
                tree.SetCoefficients(parameters[places])
            matrix = job.matrix.reshape(-1)
            operon.EvaluateTrees(self.trees, self.dataset, self.rows, matrix, job.threads)

    def release(self) -> None:
        if self.processes:
            self.processes.stop()


serve(Operon)
