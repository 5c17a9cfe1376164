# A first look, in under a minute: every evaluator from 10^3 to 10^6 rows.
# Without a GPU the CPU's cells run, and the others are listed as skipped.
name: quick
sets:
  - {name: gp, generate: {count: 64, min_nodes: 10, max_nodes: 50, variables: 5, seed: 1}}
  - {name: poly, generate: {count: 64, min_nodes: 10, max_nodes: 50, seed: 2, mix: arithmetic}}
rows: [1e3, 1e4, 1e5, 1e6]
evaluators: [cpu, interpreter, transpiler]
precision: [f64]
output: [host, device]
sampling: {rounds: 3, seconds: 0.05, first_seconds: 0.02, warmup_seconds: 0.01, check_nodes: 2e6}
