"""numexpr: one compiled program an expression, on its own threads, written straight into the
matrix. What depends on the parameters alone is computed by NumPy and passed in as scalars."""

from typing import Any

from folding import (
    ARRAY_FUNCTIONS,
    OPERATORS,
    Source,
    fold_powers,
    function_of,
    leaf_source,
    operator_source,
)
from warpeval_entrant import Entrant, Skip, np, require, serve

numexpr = require("numexpr")

FORMS = {
    "neg": "(-{})",
    "^": "({}**{})",
    "inv": "(1.0/{})",
    "square": "({}**2)",
    **{sign: f"({{}} {sign} {{}})" for sign in "+-*/"},
}


class Program:
    """One expression: numexpr's part, and a function that gives its inputs."""

    def __init__(self, entrant: Entrant, expression: int) -> None:
        self.inputs: dict[str, str] = {}  # Python text -> numexpr's name for it
        whole = fold_powers(entrant.job, expression, leaf_source, self.operate, lambda base: True)
        self.compiled = None
        if whole.varies:
            text = self.spell(whole)
            signature = [(name, np.float64) for name in self.inputs.values()]
            try:
                self.compiled = numexpr.NumExpr(text, signature)
            except (ValueError, ZeroDivisionError) as error:
                raise Skip(f"numexpr cannot compile expression {expression + 1}: {error}") from None
        self.gather = function_of(f"[{', '.join(self.inputs) or whole.text}]", "x, p")

    def spell(self, operand: Source) -> str:
        if operand.varies and not operand.is_leaf:
            return operand.text
        if "[" not in operand.text:  # made of numbers alone
            value = float(function_of(operand.text, "")())
            if np.isfinite(value) and value != 0:
                return f"({value!r})"
        return self.inputs.setdefault(operand.text, f"a{len(self.inputs)}")

    def operate(self, name: str, operands: list[Source]) -> Source:
        if not any(operand.varies for operand in operands):
            return operator_source(name, operands)
        texts = [self.spell(operand) for operand in operands]
        form = FORMS.get(name)
        call = f"{ARRAY_FUNCTIONS[name]}({', '.join(texts)})"
        return Source(form.format(*texts) if form else call, True)

    def run(self, columns: Any, parameters: Any, out: Any) -> None:
        inputs = self.gather(columns, parameters)
        if self.compiled:
            self.compiled(*inputs, out=out, ex_uses_vml=numexpr.use_vml)
        else:
            out.fill(inputs[0])


class NumExpr(Entrant):
    version = f"numexpr {numexpr.__version__}"
    operators = tuple(
        name
        for name in OPERATORS
        if name in (*FORMS, "cube") or ARRAY_FUNCTIONS[name] in numexpr.expressions.functions
    )

    def open(self) -> None:
        numexpr.set_num_threads(min(self.job.threads, numexpr.MAX_THREADS))

    def prepare(self) -> None:
        with self.job.phase("upload"):
            self.columns = list(np.ascontiguousarray(self.job.x.T))
        with self.job.phase("lower"):
            self.programs = [Program(self, i) for i in range(self.job.expressions)]

    def evaluate(self) -> None:
        job = self.job
        with job.phase("kernel"):
            for i, program in enumerate(self.programs):
                program.run(self.columns, job.parameters[job.span(i)], job.matrix[i])


serve(NumExpr)
