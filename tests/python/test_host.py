"""The package among threads, signals and processes."""

import multiprocessing
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import joblib
import numpy as np
import pytest
import warpeval
from numpy.testing import assert_allclose

X = np.linspace(1, 2, 20_000)


def loss(factor):
    return float(warpeval.mse(["p1 * x1"] * 50, X, X, [[factor]] * 50, threads=2)[-1])


LOSSES = [np.mean(((factor - 1) * X) ** 2) for factor in range(4)]


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_multiprocessing_after_use_in_the_parent(method):
    loss(0)
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert_allclose(pool.map_async(loss, range(4)).get(60), LOSSES)
        with pytest.raises(warpeval.InputError, match="expression 0"):
            pool.apply_async(warpeval.evaluate, ("x1 +", X)).get(60)


@pytest.mark.parametrize("backend", ["loky", "threading"])
def test_joblib(backend):
    jobs = (joblib.delayed(loss)(factor) for factor in range(4))
    assert_allclose(joblib.Parallel(2, backend=backend)(jobs), LOSSES)


def test_threads_share_an_engine():
    data = warpeval.Data(warpeval.Engine(threads=2), X, X)
    with ThreadPoolExecutor(4) as pool:
        losses = pool.map(lambda i: warpeval.Batch(data, f"{i % 4} * x1").mse()[0], range(200))
        assert_allclose(list(losses), 50 * LOSSES)


@pytest.fixture
def endless():
    """A batch whose loss takes many minutes, and small data for it."""
    engine = warpeval.Engine(threads=1)
    data = warpeval.Data(engine, np.ones(2_000_000), np.ones(2_000_000))
    batch = warpeval.Batch(data, [f"sin(x1 + {i}) ^ x1" for i in range(50_000)])
    former = signal.getsignal(signal.SIGINT)
    yield batch, warpeval.Data(engine, [1.0], [0.0])
    signal.signal(signal.SIGINT, former)


def interrupt_soon():
    """The timer's thread runs during a call only if the call has released the GIL."""
    main = threading.main_thread().ident
    threading.Timer(0.2, signal.pthread_kill, (main, signal.SIGINT)).start()


def test_ctrl_c_ends_a_call_and_the_batch_still_works(endless):
    batch, small = endless
    signal.signal(signal.SIGINT, signal.default_int_handler)
    interrupt_soon()
    with pytest.raises(KeyboardInterrupt):
        batch.mse()
    assert batch.mse(data=small)[0] == pytest.approx(np.sin(1) ** 2)


def test_a_handler_may_close_what_is_in_use_but_not_call_it(endless):
    batch, small = endless

    def handler(*_):
        batch.data.close()
        spare.close()
        batch.mse(data=small)

    spare = warpeval.Data(small.engine, [1.0])
    signal.signal(signal.SIGINT, handler)
    interrupt_soon()
    with pytest.raises(warpeval.InputError, match="in the middle of a call"):
        batch.mse()


def test_calls_keep_no_references():
    text, name, values = "P1 * X1".lower(), "X1".lower(), np.ones(1)
    watched = (X, text, name, values)
    before = [sys.getrefcount(each) for each in watched]
    for _ in range(10):
        data = warpeval.Data(warpeval.Engine(), X, X)
        warpeval.Batch(data, [text, [name]]).fit(values)
        with pytest.raises(warpeval.InputError):
            warpeval.Batch(data, [text, [name, name]])
    assert [sys.getrefcount(each) for each in watched] == before
