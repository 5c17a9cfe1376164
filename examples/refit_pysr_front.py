"""Fits the constants of a PySR front again, on other data or in double precision.

python examples/refit_pysr_front.py HALL_OF_FAME.csv DATA.csv TARGET

With a fitted model at hand, pass `model.equations_["equation"]` as the expressions.
"""

import sys

import pandas as pd
import warpeval


def main(front_path: str, data_path: str, target: str) -> None:
    front, table = pd.read_csv(front_path), pd.read_csv(data_path)
    equations = front["Equation"]
    front["before"] = warpeval.mse(equations, table, target, dialect="pysr")
    result = warpeval.fit(equations, table, target, dialect="pysr", constants="free")
    front["after"], front["status"], front["refitted"] = (
        result.mse,
        result.status,
        result.expressions,
    )
    front[["Complexity", "before", "after", "status", "refitted"]].to_csv(sys.stdout, index=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
