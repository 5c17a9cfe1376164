# The reference study.
name: thesis

sets:
  - {name: gp, file: sets/gp.txt, params: sets/gp.params}        # random trees, nine operators
  - {name: poly, file: sets/poly.txt, params: sets/poly.params}  # the same with + - * alone
  - {name: generated, generate: {min_nodes: 10, max_nodes: 50, variables: 5, seed: 1}}

# Defaults for the sweeps below.
expressions: 256
rows: 1e6
evaluators: [cpu, interpreter, transpiler]
precision: f64
output: device
counters: false
sampling:
  rounds: 4
  first_seconds: 0.02
  warmup_seconds: 0.01
  seconds: 0.03
  max_samples: 20
  check_nodes: 5e5

sweeps:
  - {name: tall, sets: [gp, poly], rows: [1e3, 1e4, 1e5, 1e6], counters: true}
  - {name: tall-outputs, sets: [gp, poly], rows: [1e3, 1e4, 1e5, 1e6], output: [host, loss]}

  # Compiling 250,000 expressions takes minutes, so the transpiler runs only the smaller batch.
  - {name: wide, sets: gp, expressions: 2048, rows: 362, counters: true}
  - name: widest
    sets: gp
    expressions: 250000
    rows: 362
    evaluators: [cpu, interpreter]
    counters: true

  # Whole jobs, as a parameter fit runs them: the measured tiles of the winner map. The CPU runs
  # only the shorter ones.
  - {name: short-fits, sets: gp, output: loss, steps: [10, 100], rows: [1e3, 1e4]}
  - {name: fits, sets: gp, output: loss, steps: 10, rows: 1e5}
  - name: long-fits
    sets: gp
    output: loss
    steps: [10, 100]
    rows: [1e5, 1e6]
    evaluators: [interpreter, transpiler]
  - name: longest-fits
    sets: gp
    output: loss
    steps: 1000
    rows: [1e3, 1e4, 1e5]
    evaluators: [interpreter, transpiler]

  - name: divergent
    sets: [gp, poly]
    rows: [1e3, 1e4, 1e5, 1e6]
    evaluators: interpreter
    mapping: thread
    counters: true

  - name: interpreter-shape
    sets: gp
    evaluators: interpreter
    rows_per_thread: [1, 2, 4, 8]
    block_size: [64, 128, 256, 512]
    counters: true

  - {name: transpiler-shape, sets: gp, evaluators: transpiler, rows_per_thread: [1, 2, 4, 8], counters: true}

  - name: jit
    sets: gp
    expressions: 32
    rows: 1e5
    evaluators: transpiler
    expressions_per_module: [1, 4, 16, 32]
    jit: [nvjitlink, driver]
    sampling: {rounds: 3}

  - name: interpreter-ablation
    sets: gp
    rows: [1e3, 1e6]
    evaluators: interpreter
    ablation:
      - {optimise: none, rows_per_thread: 1, launch: expression}
      - {launch: batch}
      - {rows_per_thread: auto}
      - {optimise: expression}
      - {optimise: fuse}
      - {optimise: batch}

  - name: transpiler-ablation
    sets: gp
    expressions: 32
    evaluators: transpiler
    sampling: {rounds: 3}
    ablation:
      - {optimise: none, rows_per_thread: 1, launch: expression, expressions_per_module: 1, jit: driver}
      - {expressions_per_module: auto}
      - {jit: nvjitlink}
      - {launch: batch}
      - {rows_per_thread: auto}
      - {optimise: expression}
      - {optimise: batch}

  - {name: float32, sets: [gp, poly], precision: f32, output: [device, loss]}

  - {name: size, sets: generated, expressions: 128, size: [7, 15, 31, 63, 127]}

  - {name: mix, sets: generated, expressions: 128, mix: [arithmetic, core, trigonometric]}
