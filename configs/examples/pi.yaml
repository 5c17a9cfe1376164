# Pi as the mean of one expression over N points. A cell whose mean is further from pi than
# tolerance + 5 * deviation / sqrt(N) is stored as wrong. See the table `values`.
name: pi
sets:
  - name: quadrature # the midpoint rule, whose error here is 1 / (12 N^2)
    texts: ["4 / (1 + x1^2)"]
    data: {distribution: grid, low: 0, high: 1, variables: 1}
    expect: {value: 3.141592653589793, tolerance: 1e-9}
  - name: monte-carlo # 4 inside the unit circle and 0 outside it
    texts: ["4 * (1 - floor(x1^2 + x2^2))"]
    data: {distribution: uniform, low: 0, high: 1, variables: 2, seed: 1}
    expect: {value: 3.141592653589793, deviation: 1.643} # sqrt(pi * (4 - pi))
rows: [1e4, 1e5, 1e6, 1e7]
evaluators: [cpu, interpreter, transpiler]
output: device
