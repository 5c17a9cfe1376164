# warpeval beside its strongest peers, for the headline table:
#
#     warpeval run configs/peers.yaml
#     warpeval report results/peers.h5 --baseline nvcc --baseline evogp --baseline cupy \
#         --baseline numexpr --baseline pyoperon
#
# A peer or a set that this machine lacks is skipped with the reason. docs/entrants.md says what
# each peer needs, and docs/performance.md where the optional sets come from.
entrants:
  - {name: nvcc, command: [python3, ../experiments/entrants/peers/nvcc_peer.py], options: cached, accuracy: 1e-15, optional: true}
  - {name: cupy, command: [python3, ../experiments/entrants/peers/cupy_peer.py], accuracy: 1e-15, optional: true}
  - {name: numexpr, command: [python3, ../experiments/entrants/peers/numexpr_peer.py], accuracy: 1e-15, optional: true}
  - {name: pyoperon, command: [python3, ../experiments/entrants/peers/operon_peer.py], accuracy: 1e-5, optional: true}
  - {name: evogp, library: evogp.so, accuracy: 1e-5, optional: true}
sets:
  - {name: gp, file: sets/gp.txt, params: sets/gp.params}
  - {name: poly, file: sets/poly.txt, params: sets/poly.params}
  - {name: esr, file: sets/esr.txt, params: sets/esr.params, optional: true}
  - {name: eqsearch, file: sets/eqsearch.txt, params: sets/eqsearch.params, optional: true}
  - {name: operon, file: sets/operon.txt, optional: true}
counters: false
sampling: {rounds: 3, first_seconds: 0, seconds: 0.05, min_samples: 2, check_nodes: 3e5}
sweeps:
  - {name: tall, expressions: 1024, rows: 1e6, output: device, evaluators: [interpreter, transpiler, nvcc]}
  - {name: tall, expressions: 1024, rows: 1e6, precision: f32, output: device, evaluators: [interpreter, nvcc]}
  - {name: tall, expressions: 1024, rows: 1e6, precision: f32, output: loss, evaluators: [interpreter, transpiler, nvcc, evogp]}
  - {name: wide, expressions: 250000, rows: 362, precision: f32, output: loss, evaluators: [interpreter, evogp]}
  - {name: small, expressions: 100, rows: 1000, precision: f32, output: loss, evaluators: [interpreter, evogp], sampling: {phases: false}}
  - {name: few, expressions: 64, rows: 1e6, output: device, evaluators: [interpreter, cupy]}
  - {name: cpu, expressions: 32, rows: 1e6, evaluators: [cpu, numexpr]}
  - {name: cpu, expressions: 32, rows: 1e6, precision: f32, evaluators: [cpu, pyoperon]}
