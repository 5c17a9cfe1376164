# Julia's copies of the types and constants in warpeval.h.

const Real32or64 = Union{Float32,Float64}
const EVALUATORS = (cpu=0, interpreter=1, transpiler=2)
const OUTPUT_HOST = 0
const OUTPUT_DEVICE = 1
const OUTPUT_LOSS = 2
const NAMINGS = (auto=0, names=1, from_0=2, from_1=3, any_base=4)
const NODE_NUMBER = -3
const NODE_INTEGER = -4
const NODE_NAME = -5
const ORDER_PREFIX = 1
const DEFAULT_ITERATIONS = 100
const FIT_STATUSES = (:converged, :iterations, :stalled, :not_finite, :no_parameters)
const STATUSES = (:ok, :argument, :syntax, :missing_input, :limit, :memory, :device_memory,
                  :no_gpu, :compile, :cuda, :ambiguous, :definition, :interrupted)

status_name(code::Cint)::Symbol = STATUSES[code + 1]

"The code of a keyword's value, among the `choices`."
function code_of(choices::NamedTuple, keyword::String, value::Symbol)::Cint
    haskey(choices, value) || throw(ArgumentError("$keyword must be one of $(keys(choices))"))
    return choices[value]
end

precision_code(::Type{T}) where {T<:Real32or64} = Cint(T === Float32)::Cint

struct CError
    status::Cint
    expression::Int64
    column::Int64
    message::NTuple{2048,UInt8}
end

struct CNode
    code::Int16
    arguments::UInt16
    index::Int32
    bits::UInt64 # of the value, or of the name's address
end

struct CExpressions
    count::Int64
    texts::Ptr{Cstring}
    parameter_counts::Ptr{Int64}
    dialect::Cstring
    variable_names::Ptr{Cstring}
    naming::Cint
    other_names::Ptr{Cstring}
    definitions::Ptr{Cstring}
    free_literals::Bool
    nodes::Ptr{CNode}
    node_starts::Ptr{Int64}
    order::Cint
end

struct CExpressionInfo
    status::Cint
    nodes::Int64
    parameters::Int64
    work::Float64
    literals::Int64
end

struct CEngineOptions
    evaluator::Cint
    device::Cint
    threads::Cint
    simd::Cint
    piece_bytes::Int64
end

struct CMatrix
    values::Ptr{Cvoid}
    rows::Int64
    variables::Int64
    layout::Cint
    type::Cint
end

struct CArray
    values::Ptr{Cvoid}
    rows::Int64
    columns::Int64
    row_stride::Int64
    column_stride::Int64
    type::Cint
    on_device::Bool
end

struct CBatchOptions
    skip_invalid::Bool
    tuning::NTuple{8,Cint} # zeros leave each choice to the library
    jit_cache::Bool
    derivatives::Bool
end

struct CJob
    expressions::Int64
    nodes::Int64
    work::Float64
    rows::Int64
    variables::Int64
    steps::Int64
    precision::Cint
    output::Cint
    cuda_started::Bool
    parameters::Int64
    iterations::Int64
end

struct CFitOptions
    iterations::Cint
    tolerance::Float64
    starts::Cint
    seed::UInt64
    first_expression::Int64
end

struct CFitResult
    parameters::Ptr{Float64}
    losses::Ptr{Float64}
    statuses::Ptr{Cint}
    iterations::Ptr{Int32}
    standard_errors::Ptr{Float64}
end
