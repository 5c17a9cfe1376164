"""
Evaluate many expressions over one data matrix, on the GPU or the CPU.

This package only converts arguments and owns handles: libwarpeval parses and computes.
"""
module WarpEval

export interpret_gpu, evaluate_gpu, evaluate_cpu
export Engine, Data, Batch, evaluate, evaluate!, mse, mse!, status, parameter_counts
export WarpEvalError

include("library.jl")
include("handles.jl")
include("evaluation.jl")

end
