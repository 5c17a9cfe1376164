"""Arrays that stay on the card. Needs one; each library's tests are skipped without the library."""

import ctypes
import multiprocessing

import numpy as np
import pytest
import warpeval
from numpy.testing import assert_allclose, assert_array_equal

EXPRESSIONS, PARAMETERS = ["p1 * x1 + x2", "x2 * x1"], [[10.0], []]
X = np.random.default_rng(0).uniform(1, 2, (10_001, 2))
EXPECTED = np.column_stack([10 * X[:, 0] + X[:, 1], X[:, 1] * X[:, 0]])
CYCLES = 400_000_000  # a fifth of a second or so, for which the side stream stays busy

pytestmark = pytest.mark.parametrize("evaluator", ["interpreter", "transpiler"])


def prepared(evaluator):
    """Everything slow is done first, so that the data is taken while its stream is still busy."""
    engine = warpeval.Engine(evaluator)
    return engine, warpeval.Batch(warpeval.Data(engine, X), EXPRESSIONS)


def test_pytorch_on_a_busy_side_stream(evaluator):
    torch = pytest.importorskip("torch")
    engine, batch = prepared(evaluator)
    source, side = torch.tensor(X, device="cuda"), torch.cuda.Stream()
    x, out = torch.zeros_like(source), torch.zeros_like(source.T.contiguous()).T
    warpeval.Data(engine, x, x[:, 1])
    torch.cuda.synchronize()
    with torch.cuda.stream(side):
        torch.cuda._sleep(CYCLES)
        x.copy_(source)
        assert not side.query()
        data = warpeval.Data(engine, x, x[:, 1])
        values = batch.evaluate(PARAMETERS, data=data)
        assert values.is_cuda
        assert_array_equal((values + 0).cpu(), EXPECTED)
        torch.cuda._sleep(CYCLES)
        out.fill_(-1)
        batch.evaluate(PARAMETERS, data=data, out=out)
        assert_array_equal(out.cpu(), EXPECTED)
    assert_allclose(batch.mse(PARAMETERS, data=data), ((EXPECTED - X[:, 1:]) ** 2).mean(axis=0))


def test_cupy_on_a_busy_side_stream(evaluator):
    cupy = pytest.importorskip("cupy")
    code = "long long end = clock64() + cycles; while (clock64() < end);"
    wait = cupy.RawKernel(f'extern "C" __global__ void wait(int cycles) {{ {code} }}', "wait")
    engine, batch = prepared(evaluator)
    source, x = cupy.asarray(X[::-1]), cupy.zeros(X.shape)
    warpeval.Data(engine, x)
    cupy.cuda.Device().synchronize()
    with cupy.cuda.Stream(non_blocking=True) as side:
        wait((1,), (1,), (np.int32(CYCLES),))
        cupy.copyto(x, source)
        assert not side.done
        values = batch.evaluate(PARAMETERS, data=warpeval.Data(engine, x[::-1]))
        assert isinstance(values, cupy.ndarray)
        assert_array_equal((values + 0).get(), EXPECTED)


def test_jax_with_its_work_still_queued(evaluator):
    jax = pytest.importorskip("jax")
    _, batch = prepared(evaluator)
    with jax.enable_x64():
        slow = jax.jit(lambda x: jax.lax.fori_loop(0, 5000, lambda _, v: v[::-1], x))
        data = warpeval.Data(batch.data.engine, slow(jax.numpy.asarray(X)))
        values = batch.evaluate(PARAMETERS, data=data)
        assert isinstance(values, jax.Array) and values.device.platform == "gpu"
        assert_array_equal(values, EXPECTED)


def test_one_call_follows_its_data(evaluator):
    torch = pytest.importorskip("torch")
    x = torch.tensor(X, device="cuda", dtype=torch.float32, requires_grad=True)
    values = warpeval.evaluate("p1 * x2", x, torch.tensor([2.0], device="cuda"))
    assert values.is_cuda and torch.equal(values, 2 * x[:, 1])
    slopes = warpeval.jacobian("p1 * x2", x, [2], evaluator=evaluator)
    assert torch.equal(slopes, x[:, 1:])
    result = warpeval.fit("p1 * x1", x, 3 * x[:, 0], errors=x[:, 1], evaluator=evaluator)
    assert_allclose(result.vector, [3], rtol=1e-5)
    with pytest.raises(warpeval.InputError, match="runs on the CPU"):
        warpeval.evaluate("x1", x, evaluator="cpu")
    with pytest.raises(warpeval.InputError, match="float32 or float64"):
        warpeval.evaluate("x1", x.detach().int())


def is_allocated(address):
    """Asked of the driver, since the card's free memory also moves with other processes."""
    base, size = ctypes.c_void_p(), ctypes.c_size_t()
    find = ctypes.CDLL("libcuda.so.1").cuMemGetAddressRange_v2
    return find(ctypes.byref(base), ctypes.byref(size), ctypes.c_void_p(address)) == 0


def test_a_result_outlives_its_engine_and_then_is_freed(evaluator):
    torch = pytest.importorskip("torch")
    with warpeval.Engine(evaluator) as engine:
        batch = warpeval.Batch(warpeval.Data(engine, np.ones(1 << 22)), ["2 * x1"] * 32)
        result = batch.evaluate(output="device")
    values = torch.from_dlpack(result)
    del result
    assert values.shape == (1 << 22, 32) and values.min() == values.max() == 2
    address = values.data_ptr()
    assert is_allocated(address)
    del values
    assert not is_allocated(address)


def test_a_forked_child_falls_back_or_says_why(evaluator):
    assert_array_equal(warpeval.evaluate(EXPRESSIONS, X, PARAMETERS, evaluator=evaluator), EXPECTED)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        job = (EXPRESSIONS, X, PARAMETERS)
        assert_array_equal(pool.apply_async(warpeval.evaluate, job).get(20), EXPECTED)
        with pytest.raises(warpeval.GpuError, match="spawn"):
            pool.apply_async(warpeval.evaluate, job, {"evaluator": evaluator}).get(20)
