# results.h5 holds this suite as the first release measured it. Neither file may change.
name: format-1
sets:
  - {name: generated, generate: {count: 6, min_nodes: 5, max_nodes: 30, variables: 3, seed: 1}}
  - {name: inline, texts: ["x1 * x2 + exp(-x1)", "sqrt(x2) / 3"]}
  - {name: files, file: formulas.txt, params: formulas.params, data: data.csv, target: y}
rows: 16
evaluators: cpu
sampling: {rounds: 2, seconds: 0.0001, first_seconds: 0.0001, warmup_seconds: 0, max_samples: 3}
sweeps:
  - {name: sets, output: [host, loss]}
  - {name: mixes, sets: generated, mix: [arithmetic, trigonometric, all], size: 12, expressions: 40}
  - {name: tuning, sets: generated, precision: f32, steps: 2, threads: 1, simd: none, optimise: none}
  - {name: gpu, sets: inline, evaluators: [interpreter, transpiler], block_size: 64}
