# The three example entrants beside the built-in evaluators. Build textbook.so first: its source
# says how. An optional entrant that cannot start is skipped.
entrants:
  - {name: textbook, library: textbook.so, accuracy: 1e-15, optional: true}
  - {name: numpy, command: [python3, numpy_entrant.py], accuracy: 1e-15}
  - {name: julia, command: [julia, --threads=auto, julia_entrant.jl], accuracy: 1e-15, optional: true}
sets:
  - {name: gp, generate: {count: 32}}
rows: [1e3, 1e4, 1e5]
output: device
sampling: {rounds: 3}
