"""
Evaluate and fit many expressions over one data matrix, on the GPU or the CPU.

This package only converts arguments and owns handles: libwarpeval parses and computes.
"""
module WarpEval

export interpret_gpu, evaluate_gpu, evaluate_cpu
export Engine, Data, Batch, DeviceArray, evaluate, evaluate!, mse, mse!, status
export jacobian, jacobian!, mse_gradient, mse_gradient!, fit, FitResult
export parameter_counts, starting_values, resolve_naming, format_expressions
export WarpEvalError

include("library.jl")
include("structs.jl")
include("expressions.jl")
include("arrays.jl")
include("handles.jl")
include("inspection.jl")
include("evaluation.jl")
include("fitting.jl")

end
