"""What needs a card. Counters are checked where the driver allows them."""

import pytest

PROFILED = "[{name: poly, generate: {count: 256, mix: arithmetic}}]"


def test_every_output_is_checked_and_described(suite):
    suite.write(
        rows="[33, 3e5]",
        evaluators="[interpreter, transpiler]",
        output="[host, device, loss]",
        precision="[f64, f32]",
        flush_l2="true",
    )
    suite.run("--no-cupti")
    for cell in suite.export():
        assert cell["status"] == "ok"
        assert 0 < float(cell["theoretical_occupancy"]) <= 100
        assert int(cell["registers"]) > 0
        assert int(cell["used_block_size"]) >= 32
        assert float(cell["steady_kernel"]) > 0
        assert cell["achieved_occupancy"] == ""
    assert all(float(row["sm_clock_mhz"]) > 0 for row in suite.export("--table", "rounds"))


def test_the_ledger_has_every_module_load(suite):
    suite.write(
        rows="100",
        evaluators="transpiler",
        expressions_per_module="4",
        jit="[driver, nvjitlink]",
        sweeps="[{}, {jit: driver, jit_cache: true, counters: false}]",
    )
    suite.run()
    modules = suite.export("--table", "modules")
    assert len(modules) == 3 * 2 * 2
    for module in modules:
        assert module["modules_expressions"] == "4"
        assert module["cold"] == ("0" if module["jit_cache"] == "true" else "1")
        assert float(module["compile_seconds"]) > 0
    for module in suite.export("--table", "traced_modules"):
        if module["jit"] == "driver":
            assert 0 < float(module["cupti_seconds"]) <= float(module["compile_seconds"])
        else:
            assert module["cupti_seconds"] == ""


def test_counters_join_their_timings(suite):
    suite.write(
        sets=PROFILED,
        rows="20480",
        evaluators="interpreter",
        output="device",
        metrics="[sm__cycles_active.sum]",
        sweeps="[{}, {mapping: thread}, {launch: expression}]",
    )
    counting = suite.start("run", "suite.yaml", "--out", "counted.h5", "--counters-only")
    message = counting.communicate()[1]
    if "refuses hardware counters" in message:
        assert {cell["instructions"] for cell in suite.export(path="counted.h5")} == {""}
        pytest.skip("the driver refuses counters")
    assert counting.returncode == 0, message
    suite.run("--no-cupti", out="timed.h5")
    suite.call("merge", "out.h5", "counted.h5", "timed.h5")
    uniform, divergent, split = suite.export()
    assert float(uniform["threads_per_instruction"]) > 30
    assert float(divergent["threads_per_instruction"]) < 20
    assert 0 < float(uniform["achieved_occupancy"]) <= float(uniform["theoretical_occupancy"])
    assert float(uniform["sm__cycles_active.sum"]) > 0
    assert float(uniform["steady_seconds"]) > 0
    assert float(split["instructions"]) > float(uniform["instructions"]) / 2
    kernels = [row for row in suite.export("--table", "kernels") if row["launch"] == "expression"]
    assert len(kernels) >= 256
    for kernel in kernels:
        assert 0 <= float(kernel["queued"]) <= float(kernel["submitted"])
        assert float(kernel["start"]) < float(kernel["end"])


def test_a_cell_too_large_for_the_card_is_skipped(suite):
    suite.write(rows="1e8", expressions="1e4", evaluators="interpreter", output="device")
    assert "bytes) on the card" in suite.run().stderr
    assert int(suite.export()[0]["device_bytes"]) >= 8e12
