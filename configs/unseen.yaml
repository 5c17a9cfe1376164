# Sets and shapes that the engine was not tuned on: see docs/performance.md.
name: unseen
sets:
  - {name: core, generate: {min_nodes: 10, max_nodes: 50, variables: 5, seed: 77}}
  - {name: fifty, generate: {min_nodes: 10, max_nodes: 50, variables: 50, seed: 78}}
  - {name: nonfinite, file: sets/gp.txt, params: sets/gp.params, data: {distribution: normal}}
expressions: 256
rows: 1e6
evaluators: [cpu, interpreter, transpiler]
output: device
counters: false
ceilings: false
sampling: {rounds: 1, first_seconds: 0.01, warmup_seconds: 0.005, seconds: 0.02, max_samples: 10, check_nodes: 3e5}
sweeps:
  - {name: mixes, sets: core, mix: [core, trigonometric, all]}
  - {name: others, sets: [fifty, nonfinite]}
  - {name: odd, sets: core, rows: 999999}
  - {name: long, sets: core, expressions: 4, rows: 1e8, output: loss, evaluators: [interpreter, transpiler]}
