# The suite of `warpeval regress` and `warpeval history --fill`. Rounds are short, because more
# processes narrow an interval where more samples do not. Without a GPU the CPU's cells run.
# A time is judged if it has a budget: `seconds` for the steady state, `first_seconds` for the
# first call.
name: regression
sets:
  - {name: gp, generate: {count: 256, min_nodes: 10, max_nodes: 50, variables: 5, seed: 1}}
  - {name: poly, generate: {count: 256, min_nodes: 10, max_nodes: 50, seed: 2, mix: arithmetic}}
  - {name: formulas, file: sets/gp.txt, params: sets/gp.params, best: sets/gp.best,
     data: sets/fit.csv, target: y, lines: 128, min_parameters: 1}
sampling: {rounds: 10, seconds: 0.01, first_seconds: 0, warmup_seconds: 0.002, tolerance: 0.002,
           check_nodes: 5e4}
sweeps:
  # On one thread and under a millisecond, a busy neighbour interrupts few samples.
  - {name: cpu, evaluators: cpu, sets: [gp, poly], expressions: 64, rows: 2048,
     precision: [f64, f32], output: loss, threads: 1}
  - {name: cpu-threads, evaluators: cpu, sets: gp, expressions: 64, rows: 8192, output: host}
  - {name: parsing, evaluators: cpu, sets: gp, rows: 16, output: loss, threads: 1,
     sampling: {seconds: 0, first_seconds: 0.01}}
  # The host adds a jitter of some microseconds, so a kernel should run for milliseconds.
  - {name: interpreter, evaluators: interpreter, sets: [gp, poly], expressions: 1024, rows: 262144,
     output: device}
  - {name: interpreter-f32, evaluators: interpreter, sets: gp, expressions: 1024, rows: 262144,
     precision: f32, output: loss}
  - {name: interpreter-loss, evaluators: interpreter, sets: gp, expressions: 1024, rows: 262144,
     output: loss}
  - {name: operators, evaluators: interpreter, sets: gp, mix: all, expressions: 1024, rows: 262144,
     output: device}
  # Every round compiles these again, so they take their time from the rows.
  - {name: transpiler, evaluators: transpiler, sets: [gp, poly], rows: 1e6, output: device}
  - {name: transpiler-f32, evaluators: transpiler, sets: gp, rows: 1e6, precision: f32,
     output: loss}
  # These copy on all of the host's threads, whose time needs more samples to settle. With fewer
  # rows, sending the wide batch's parameters is a third of its time and most of its noise.
  - {name: wide, evaluators: interpreter, sets: gp, expressions: 250000, rows: 1086, output: device,
     sampling: {seconds: 0.05}}
  - {name: download, evaluators: interpreter, sets: poly, rows: 32768, output: host,
     sampling: {seconds: 0.05}}
  - {name: jit, evaluators: transpiler, sets: gp, expressions: 16, rows: 1000, output: loss,
     jit: [nvjitlink, driver], jit_threads: 1, sampling: {seconds: 0, first_seconds: 0.1}}
  # A fit that gets faster by getting worse fails too.
  - {name: fit, evaluators: cpu, sets: formulas, rows: 362, output: fit, iterations: 10, threads: 1}
  - {name: interpreter-fit, evaluators: interpreter, sets: formulas, expressions: 32768, rows: 362,
     output: fit, iterations: 10}
