"""Arrays, parameters and errors, against NumPy."""

import pickle

import numpy as np
import pandas as pd
import pytest
import warpeval
from numpy.testing import assert_allclose, assert_array_equal

EXPRESSIONS = ["p1 * x1 + x2", "x2 / x1", "p1 - p2 * x2"]
PARAMETERS = [[10.0], [], [1.0, 3.0]]
X = np.random.default_rng(0).uniform(1, 2, (37, 2))
Y = X[:, 0] - X[:, 1]


def expected(x):
    a, b = np.asarray(x).T
    return np.column_stack([10 * a + b, b / a, 1 - 3 * b])


def unaligned(x):
    packed = np.zeros(x.shape, [("pad", "u1"), ("value", "f8")])
    packed["value"] = x
    return packed["value"]


@pytest.mark.parametrize(
    "x",
    [
        X,
        np.asfortranarray(X),
        X[::-3, ::-1],
        np.broadcast_to(X[0], (5, 2)),
        X.astype(">f8"),
        X.astype(np.float32),
        (10 * X).astype(int),
        unaligned(X),
        X.tolist(),
        X[:0],
        pd.DataFrame(X),
    ],
)
def test_any_array_gives_numpys_bits(x):
    values = warpeval.evaluate(EXPRESSIONS, x, PARAMETERS)
    assert_array_equal(values, expected(x))
    assert values.dtype == (np.float32 if np.asarray(x).dtype == np.float32 else np.float64)


@pytest.mark.parametrize(
    "parameters",
    [
        [10, 1, 3],
        np.array([3.0, 1, 10])[::-1],
        np.array([[10, 0], [0, 0], [1, 3]]),
        ((10,), (7,), (1, 3, 7)),
        [np.array(each) for each in PARAMETERS],
        pd.Series(PARAMETERS, index=[5, 6, 7]),
    ],
)
def test_parameters_in_every_form(parameters):
    assert_array_equal(warpeval.evaluate(EXPRESSIONS, X, parameters), expected(X))


def test_a_single_expression_drops_its_axis():
    assert_array_equal(warpeval.evaluate("p1 * x1", X[:, 0], [2, 99]), 2 * X[:, 0])
    assert warpeval.mse("x1 - x2 + 2", X, Y) == pytest.approx(4)
    assert warpeval.evaluate([], X).shape == (37, 0)


def test_losses_with_weights_and_errors():
    squares = (expected(X) - Y[:, None]) ** 2
    deviations = X[:, 0]
    weighted = np.average(squares, axis=0, weights=deviations**-2)
    assert_allclose(warpeval.mse(EXPRESSIONS, X, Y, PARAMETERS), squares.mean(axis=0))
    assert_allclose(warpeval.mse(EXPRESSIONS, X, Y, PARAMETERS, weights=deviations**-2), weighted)
    assert_allclose(
        warpeval.mse(EXPRESSIONS, X, Y[:, None], PARAMETERS, errors=deviations), weighted
    )


def test_a_frame_gives_its_names_and_keeps_its_target_out():
    frame = pd.DataFrame({"y": [7.0, 2], "mass": [2, 1], "speed": [3.0, 2], "w": [1, 3]})
    losses = warpeval.mse(["mass * speed", "speed"], frame, "y", weights="w")
    assert_allclose(losses, [1 / 4, 16 / 4])
    with pytest.raises(warpeval.InputError, match="y"):
        warpeval.mse(["y"], frame, "y")


def test_names_that_look_like_positions_are_not_guessed():
    frame = pd.DataFrame({"x1": [2.0], "x2": [3.0], "x3": [5.0]})
    with pytest.raises(warpeval.InputError) as caught:
        warpeval.evaluate("x1 * x2", frame, dialect="pysr")
    assert caught.value.status == "ambiguous"
    assert warpeval.evaluate("x1 * x2", frame, dialect="pysr", naming="names") == 6
    assert warpeval.evaluate("x1 * x2", frame, dialect="pysr", naming="from-0") == 15


def test_a_masked_value_is_not_used():
    assert_array_equal(warpeval.evaluate("x1", np.ma.array([1, 2], mask=[0, 1])), [1, np.nan])


def test_a_repeated_call_sees_every_change():
    x, texts = X.copy(), ["f(x1) * p1"]
    for factor, definition in [(1, "f(a) = a"), (1, "f(a) = a"), (2, "f(a) = 2a")]:
        x += 1
        values = warpeval.evaluate(texts, x, [[x[0, 0]]], define=definition)
        assert_array_equal(values[:, 0], factor * x[:, 0] * x[0, 0])
    texts[0] = "x2"
    assert_array_equal(warpeval.evaluate(texts, x, define=definition)[:, 0], x[:, 1])


def test_a_repeated_call_compiles_once(monkeypatch):
    made, create = [], warpeval._native.create_batch
    monkeypatch.setattr(warpeval._native, "create_batch", lambda *a: made.append(1) or create(*a))
    assert [warpeval.evaluate("p1 + 0.25", [0], [p])[0] for p in (1, 2)] == [1.25, 2.25]
    assert len(made) == 1


def test_a_batch_runs_on_other_data_and_into_given_arrays():
    with warpeval.Engine(threads=2) as engine:
        batch = warpeval.Batch(warpeval.Data(engine, X, Y), EXPRESSIONS)
        out = np.zeros((5, 3), order="F")
        assert batch.evaluate(PARAMETERS, data=warpeval.Data(engine, X[:5]), out=out) is out
        assert_array_equal(out, expected(X[:5]))
        assert (len(batch), batch.parameter_counts) == (3, [1, 0, 2])
        assert_array_equal(warpeval.evaluate(batch.format(PARAMETERS), X), expected(X))
        for wrong in (out, np.zeros((37, 3)), np.zeros((37, 3), np.float32, "F")):
            with pytest.raises(warpeval.InputError, match="out must"):
                batch.evaluate(PARAMETERS, out=wrong)
    with pytest.raises(warpeval.InputError, match="closed"):
        batch.mse(PARAMETERS)


def test_data_with_its_columns_in_another_order_is_refused():
    engine, frame = warpeval.Engine(), pd.DataFrame(X, columns=["a", "b"])
    batch = warpeval.Batch(warpeval.Data(engine, frame), ["a - b"])
    with pytest.raises(warpeval.InputError, match="variables"):
        batch.evaluate(data=warpeval.Data(engine, frame[["b", "a"]]))


def test_invalid_expressions_can_be_skipped():
    data = warpeval.Data(warpeval.Engine(), X)
    batch = warpeval.Batch(data, ["p1 +", "p1 * x9", "p1"], skip_invalid=True)
    assert batch.status == ["syntax", "missing-input", "ok"]
    assert_array_equal(batch.evaluate([[1], [2], [3]])[0], [np.nan, np.nan, 3])
    assert batch.format()[0] is None


def test_an_error_says_where_and_survives_pickling():
    with pytest.raises(ValueError, match="expression 1: there is no x7") as caught:
        warpeval.evaluate(["x1", "x1 + x7"], X)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.status, error.expression, error.column) == ("missing-input", 1, 6)


@pytest.mark.parametrize(
    ("message", "call"),
    [
        ("no values were given", lambda: warpeval.evaluate(EXPRESSIONS, X)),
        ("expression 2 needs 2", lambda: warpeval.evaluate(EXPRESSIONS, X, [[1], [], [1]])),
        ("2 parameter vectors", lambda: warpeval.evaluate(EXPRESSIONS, X, [[1], []])),
        ("3 values, not 4", lambda: warpeval.evaluate(EXPRESSIONS, X, [1, 2, 3, 4])),
        ("37 rows", lambda: warpeval.mse("x1", X, Y[1:])),
        ("target", lambda: warpeval.mse("x1", X, None)),
        ("complex", lambda: warpeval.evaluate("x1", X + 1j)),
        ("column 'kind'", lambda: warpeval.evaluate("a", pd.DataFrame({"a": [1], "kind": ["u"]}))),
        ("no column named 'z'", lambda: warpeval.mse("a", pd.DataFrame({"a": [1]}), "z")),
        ("rows by variables", lambda: warpeval.evaluate("x1", np.ones((2, 2, 2)))),
        ("1 names for 2", lambda: warpeval.evaluate("a", X, names=["a"])),
        ("NUL", lambda: warpeval.evaluate("x1\0 + 1", X)),
        ("definition 0", lambda: warpeval.evaluate("f(x1)", X, define="f(a) = f(a)")),
        ("evaluator must be", lambda: warpeval.evaluate("x1", X, evaluator="gpu")),
        ("dialect", lambda: warpeval.evaluate("x1", X, dialect="lisp")),
        ("GPU", lambda: warpeval.evaluate("x1", X, evaluator="cpu", output="device")),
        ("positive", lambda: warpeval.mse("x1", X, Y, errors=0 * Y)),
    ],
)
def test_bad_input_is_explained(message, call):
    with pytest.raises(warpeval.InputError, match=message):
        call()


def test_other_errors_have_their_own_classes():
    with pytest.raises(TypeError, match="'dialekt'"):
        warpeval.evaluate("x1", X, dialekt="pysr")
    with pytest.raises(warpeval.GpuError) as caught:
        warpeval.Engine("interpreter", device=1000)
    assert caught.value.status == "no-gpu"
