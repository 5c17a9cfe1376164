# Gradients and fits, beside the fitters that users have:
#
#     warpeval run configs/fitting.yaml
#     warpeval report results/fitting.h5 --baseline pyoperon --baseline scipy --baseline interpreter
#
# Each set's first 256 lines are fitted to fit.csv from the set's own parameters. NAME.best holds
# the losses at which SciPy's `trf` ends from the same starts, within 200 evaluations.
entrants:
  - {name: pyoperon, command: [python3, ../experiments/entrants/peers/operon_peer.py], accuracy: 1e-5, optional: true}
  - {name: scipy, command: [python3, ../experiments/entrants/peers/scipy_peer.py], accuracy: 1e-15, optional: true}
sets:
  - {name: gp, file: sets/gp.txt, params: sets/gp.params, best: sets/gp.best,
     data: sets/fit.csv, target: y, lines: 256, min_parameters: 1, max_parameters: 31}
  - {name: poly, file: sets/poly.txt, params: sets/poly.params, best: sets/poly.best,
     data: sets/fit.csv, target: y, lines: 256, min_parameters: 1, max_parameters: 31}
  - {name: esr, file: sets/esr.txt, params: sets/esr.params, best: sets/esr.best, optional: true,
     data: sets/fit.csv, target: y, lines: 256, min_parameters: 1, max_parameters: 31}
  - {name: eqsearch, file: sets/eqsearch.txt, params: sets/eqsearch.params, best: sets/eqsearch.best, optional: true,
     data: sets/fit.csv, target: y, lines: 256, min_parameters: 1, max_parameters: 31}
  - {name: operon, file: sets/operon.txt, constants: free, best: sets/operon.best, optional: true,
     data: sets/fit.csv, target: y, lines: 256, min_parameters: 1, max_parameters: 31}
output: fit
iterations: 10
rows: 362
counters: false
sampling: {rounds: 2, first_seconds: 0, seconds: 0.05, min_samples: 1, check_nodes: 3e5}
sweeps:
  - {name: wide, expressions: 250000, iterations: [10, 50], evaluators: interpreter}
  # 999,844 and 10,136,000 rows repeat the data whole, so the best losses still hold.
  - {name: tall, expressions: 256, rows: 999844, output: [gradient, fit], evaluators: [interpreter, transpiler]}
  - {name: few, expressions: 4, rows: 10136000, evaluators: [interpreter, transpiler]}
  - {name: cpu, expressions: 256, iterations: [10, 50], evaluators: [cpu, scipy]}
  - {name: cpu, expressions: 1024, iterations: [10, 50], precision: f32, evaluators: [cpu, pyoperon]}
