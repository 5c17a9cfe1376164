# Your own expressions, parameters and data. Paths are relative to this file.
name: own-files
sets:
  - name: pendulum
    file: pendulum.txt
    params: pendulum.params
    data: pendulum.csv
    target: period    # the column that a loss is taken against; the others are the variables
    count: 256        # the file's expressions are cycled to this many
rows: [1e3, 1e4, 1e5] # and the data's rows to these
evaluators: [cpu, interpreter, transpiler]
output: [host, loss]
