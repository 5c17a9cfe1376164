# Which launch shape suits this card? See the figures block-size and tuning. Needs a GPU.
name: launch-shape
sets:
  - {name: gp, file: ../sets/gp.txt, params: ../sets/gp.params, count: 256}
rows: 1e5
evaluators: interpreter
output: device
rows_per_thread: [1, 2, 4, 8]
block_size: [64, 128, 256, 512]
