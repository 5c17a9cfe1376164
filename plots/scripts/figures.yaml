# The report's figures and tables. `warpeval report --figures FILE` reads more in the same format,
# which docs/reports.md describes; one of the same name replaces the one here.

figures:
  # The transpiler against the interpreter

  - name: lead
    draw: dots
    y: {metric: speedup, baseline: interpreter, label: Transpiler over interpreter}
    only: {evaluator: transpiler}
    tunings: usual
    at: largest-n
    caption: >-
      The transpiler's speed over the interpreter's, for each workload at its largest N. Both are in
      the steady state, so the compile is not counted. Right of the line the transpiler is faster.
    needs: the interpreter and the transpiler

  - name: lead-rows
    x: rows
    y: {metric: speedup, baseline: interpreter, label: Transpiler over interpreter}
    only: {evaluator: transpiler}
    caption: >-
      The transpiler's speed over the interpreter's against N, in the steady state. Above the line
      the transpiler is faster.
    needs: the interpreter and the transpiler at two or more values of `rows`

  # All evaluators

  - name: overview
    draw: dots
    y: [gnodes_per_second, first_seconds]
    tunings: usual
    at: largest-n
    caption: >-
      Every workload that is evaluated, at its largest N. Throughput is that of the steady state; the
      first call runs from text to the first result.
    needs: a timed evaluation

  - name: throughput
    x: rows
    y: gnodes_per_second
    caption: Steady-state throughput against N. Nodes are counted as written, before any optimisation.
    needs: &rows two or more values of `rows`

  - name: time
    x: rows
    y: steady_seconds
    caption: Steady-state time against N. It is one evaluation of a prepared batch with new parameters.
    needs: *rows

  - name: speedup
    x: rows
    y: speedup
    caption: Steady-state speed-up against N. Below the line the baseline is faster.
    needs: &rivals the baseline and another evaluator at two or more values of `rows`

  - name: expressions
    x: expressions
    y: steady_seconds
    caption: Steady-state time against the number of expressions in the batch.
    needs: two or more values of `expressions`

  - name: size
    x: size
    y: gnodes_per_second
    caption: Steady-state throughput against expression size.
    needs: a generated set at two or more values of `size`

  - name: mix
    x: mix
    y: {metric: gnodes_per_second, scale: linear}
    swept: true
    at: largest-n
    caption: Steady-state throughput by operator mix.
    needs: a generated set with two or more values of `mix`

  - name: precision
    x: precision
    y: {metric: gnodes_per_second, scale: linear}
    swept: true
    at: largest-n
    caption: Float64 against Float32 in the steady state.
    needs: both values of `precision`

  - name: threads
    x: threads
    y: steady_seconds
    caption: Steady-state time against the number of host threads.
    needs: two or more values of `threads`

  # Whole jobs

  - name: first-call
    x: rows
    y: {metric: first_seconds, label: Time from text to the first result}
    caption: >-
      First-call time against N. It covers uploading the data, parsing, compiling and one
      evaluation, but not starting CUDA.
    needs: *rows

  - name: speedup-first
    x: rows
    y: first_speedup
    tunings: usual
    caption: First-call speed-up against N. Below the line the baseline is faster.
    needs: *rivals

  - name: steps
    x: steps
    y: {metric: job_seconds, label: Time from text to the last result}
    caption: Measured time of a whole job against the number of evaluations in it.
    needs: two or more values of `steps`

  - name: break-even
    x: rows
    y:
      - {metric: break_even, baseline: interpreter, label: break-even against interpreter}
      - {metric: break_even, label: break-even}
    label: Evaluations to break even
    having: jit_seconds
    caption: >-
      Evaluations that pay for a compile, against N. They are computed from the first-call and
      steady-state times.
    needs: an evaluator that compiles, and another, at two or more values of `rows`

  # Fitting. Each figure gains the quality of its fits by itself.

  - name: fits
    y: fits_per_second
    only: {output: fit}
    at: largest-n
    caption: Speed and quality of fitting, for each workload at its largest N. The batch is prepared.
    needs: "`output: fit`"

  - name: fit-iterations
    x: iterations
    y: fits_per_second
    by_quality: true
    only: {output: fit}
    caption: Speed against quality of fitting, as more iterations are allowed.
    needs: fits at two or more values of `iterations`

  - name: fit-rows
    x: rows
    y: fits_per_second
    only: {output: fit}
    caption: Speed of fitting against N.
    needs: fits at two or more values of `rows`

  - name: fit-expressions
    x: expressions
    y: fits_per_second
    only: {output: fit}
    caption: Speed of fitting against the number of expressions in the batch.
    needs: fits at two or more values of `expressions`

  # Compiling

  - name: jit-module
    x: expressions_per_module
    y: module_seconds
    caption: JIT time of the median module against its size.
    needs: &modules two or more values of `expressions_per_module`

  - name: jit-expression
    x: expressions_per_module
    y: jit_seconds
    caption: >-
      JIT cost per expression against module size. It is the batch's wall time for generating,
      compiling and loading, so it includes any gain from threads.
    needs: *modules

  # Use of the machine

  - name: limits
    draw: dots
    y: [{metric: arithmetic_share, label: Arithmetic}, bandwidth_share]
    tunings: usual
    at: largest-n
    caption: >-
      Share of the machine's limits in the steady state. Arithmetic rests on an estimate of the
      instructions in each expression. Bandwidth is that of the memory or link that takes the
      results. A ceiling is the best that a short probe reached, so a share can pass 100%.
    needs: a timed evaluation and the machine's ceilings

  - name: occupancy
    x: rows
    y:
      - {metric: achieved_occupancy, label: achieved}
      - {metric: theoretical_occupancy, label: theoretical}
    label: Occupancy (%)
    tunings: usual
    caption: >-
      Occupancy against N. It is the active warps as a share of the most that a multiprocessor
      holds. Counters come from one profiled evaluation, so they have no intervals.
    needs: a GPU evaluator at two or more values of `rows`

  - name: divergence
    x: rows
    y: threads_per_instruction
    caption: >-
      Warp divergence against N. At 32 active threads per instruction no warp diverges. Counters
      come from one profiled evaluation, so they have no intervals.
    needs: GPU counters at two or more values of `rows`

  # Tuning

  - name: ablation
    draw: ablation
    y: [{metric: gnodes_per_second, scale: linear}, first_seconds]
    caption: >-
      Ablation, a step at a time. Each row keeps the changes of the rows above it. Throughput is
      that of the steady state, with the gain over the row before in brackets.
    needs: a sweep with an `ablation`

  - name: tuning
    x: [threads, simd, optimise, rows_per_thread, block_size, launch, mapping, flush_l2]
    y: [{metric: gnodes_per_second, scale: linear}, achieved_occupancy, threads_per_instruction]
    swept: true
    at: largest-n
    caption: >-
      Throughput, occupancy and divergence by tuning option. Options that a row does not name are at
      their defaults.
    needs: two or more values of an option such as `rows_per_thread`, `block_size` or `mapping`

  - name: block-size
    x: block_size
    y: {metric: gnodes_per_second, scale: linear}
    caption: Steady-state throughput against launch shape.
    needs: two or more values of `block_size`

tables:
  - name: lead
    values:
      - {metric: speedup, label: Steady state}
      - {metric: first_speedup, label: First call}
    baseline: interpreter
    only: {evaluator: transpiler}
    tunings: usual
    caption: The transpiler's speed over the interpreter's. The first call includes the compile.

  - name: headline
    values: [gnodes_per_second, speedup, first_seconds]
    mean: true
    at: largest-n
    columns: none
    headings: [workload, rows]
    caption: Geometric means over the expression sets. Throughput and speed-up are those of the steady state.
    needs: two or more sets that agree on every other axis, `expressions` included

  - name: throughput
    values: gnodes_per_second
    tunings: usual
    caption: Steady-state throughput.

  - name: times
    values: steady_seconds
    tunings: usual
    caption: Steady-state times. Each is one evaluation of a prepared batch with new parameters.

  - name: speedups
    values: speedup
    tunings: usual
    caption: Steady-state speed-ups.

  - name: speedups-first
    values: first_speedup
    tunings: usual
    caption: Speed-ups of the first call, from text to the first result.

  - name: values
    values: [value, expected]
    columns: none
    headings: workload
    caption: Computed values beside those that the suite expects.

  - name: break-even
    values:
      - {metric: break_even, baseline: interpreter, label: Evaluations against interpreter}
      - {metric: break_even, label: Evaluations}
    having: jit_seconds
    tunings: usual
    caption: >-
      Evaluations that pay for a compile. They are computed from the first-call and steady-state
      times, and are infinite where the compiled code is no faster.

  - name: jobs
    values: job_seconds
    tunings: usual
    caption: >-
      Times from text to the last result. They cover uploading the data, parsing, compiling and the
      given number of evaluations; one step is the first call.

  - name: fit-headline
    values: [fits_per_second, speedup]
    only: {output: fit}
    mean: true
    columns: none
    headings: [workload, rows]
    caption: >-
      Fitting, as means over the expression sets: geometric for speeds, arithmetic for shares. A
      speed-up counts only beside its quality.

  - name: fits
    values: [fits_per_second, first_seconds, mean_iterations]
    only: {output: fit}
    tunings: all
    at: every-n
    columns: none
    headings: [workload, rows]
    caption: Speed and quality of fitting. The rate is that of a prepared batch.

  - name: jit
    values:
      - {metric: jit_seconds, label: Per expression}
      - {metric: module_seconds, label: Per module}
      - loads
    at: largest-n
    caption: >-
      JIT cost at the largest N. The cost per expression is from the wall time of generating,
      compiling and loading the batch. That per module is the median time to compile and load one.

  - name: counters
    values: &counters
      - achieved_occupancy
      - theoretical_occupancy
      - {metric: registers, label: Regs.}
      - {metric: threads_per_instruction, label: Threads per instr.}
      - branch_uniformity
      - fp64_utilisation
      - issue_utilisation
    tunings: usual
    at: largest-n
    columns: none
    headings: [workload, rows]
    caption: >-
      GPU counters of one steady evaluation at the largest N. Registers and theoretical occupancy
      come from the driver.

  # The appendix

  - name: cells
    values: [steady_seconds, job_seconds, rounds]
    tunings: usual
    at: every-n
    columns: none
    headings: workload
    caption: Every evaluation with its usual tuning. A whole job of one step is the first call.

  - name: variants
    values: [gnodes_per_second, first_seconds]
    tunings: other
    at: every-n
    columns: none
    headings: workload
    caption: Other tunings, and the steps of ablations. Throughput is that of the steady state.

  - name: all-counters
    values: *counters
    tunings: all
    at: every-n
    columns: none
    headings: [workload, evaluator]
    caption: GPU counters of every cell that has them.
