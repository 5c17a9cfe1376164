# Finding libwarpeval, and Julia's copies of the types in warpeval.h.

const Libdl = Base.Libc.Libdl

library::String = ""

function find_library()::String
    haskey(ENV, "WARPEVAL_LIBRARY") && return ENV["WARPEVAL_LIBRARY"]
    package = dirname(@__DIR__)
    prefix = joinpath(package, "..", "..", "..") # of PREFIX/share/warpeval/julia
    checkout = joinpath(package, "..", "..", "build", "release", "lib")
    installed = joinpath.(prefix, ["lib", "lib64", "lib/$(Sys.ARCH)-linux-gnu"])
    found = Libdl.find_library("libwarpeval", [checkout; installed])
    isempty(found) &&
        error("libwarpeval was not found: build or install warpeval, or set WARPEVAL_LIBRARY")
    return found
end

function __init__()::Nothing
    global library = find_library()
    Libdl.dlopen(library) # a wrong path fails here, with the loader's reason
    return nothing
end

const Real32or64 = Union{Float32,Float64}
const EVALUATORS = (cpu=0, interpreter=1, transpiler=2)
const OUTPUT_HOST = 0
const OUTPUT_LOSS = 2
const STATUSES = (:ok, :argument, :syntax, :missing_input, :limit, :memory, :device_memory,
                  :no_gpu, :compile, :cuda, :ambiguous, :definition, :interrupted)

status_name(code::Cint)::Symbol = STATUSES[code + 1]
precision_code(::Type{T}) where {T<:Real32or64} = Cint(T === Float32)::Cint

struct CError
    status::Cint
    expression::Int64
    column::Int64
    message::NTuple{2048,UInt8}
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
    nodes::Ptr{Cvoid}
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

struct CBatchOptions
    skip_invalid::Bool
    tuning::NTuple{8,Cint} # zeros leave each choice to the library
    jit_cache::Bool
end

"""
A failure that the library reports. `status` is a symbol such as `:syntax` or `:no_gpu`;
`expression` is the index of the expression at fault, or 0.
"""
struct WarpEvalError <: Exception
    status::Symbol
    expression::Int
    message::String
end

function Base.showerror(io::IO, failure::WarpEvalError)::Nothing
    place = failure.expression > 0 ? "expression $(failure.expression): " : ""
    return print(io, "WarpEvalError: ", place, failure.message)
end

"Runs `call(error)`, which returns a status, and throws what it reports."
function checked(call::Function)::Nothing
    report = Ref{CError}()
    code = call(report)::Cint
    code == 0 && return nothing
    start = Ptr{UInt8}(pointer_from_objref(report)) + fieldoffset(CError, 4)
    message = GC.@preserve report unsafe_string(start)
    throw(WarpEvalError(status_name(code), report[].expression + 1, message))
end

c_string(text::String)::Cstring = Base.unsafe_convert(Cstring, text) # refuses an embedded NUL

"Runs `call` on a `CExpressions` whose pointers hold for that long."
function with_expressions(call::Function, exprs::AbstractVector,
                          counts::Union{Nothing,Vector{Int64}}, variables::Integer;
                          dialect::Union{Symbol,AbstractString}=:julia,
                          names::Union{Nothing,AbstractVector}=nothing)::Any
    isnothing(counts) || length(counts) == length(exprs) ||
        throw(DimensionMismatch("$(length(exprs)) expressions, $(length(counts)) parameter vectors"))
    isnothing(names) || length(names) == variables ||
        throw(DimensionMismatch("$variables variables, $(length(names)) names"))
    strings = String[string(dialect)]
    append!(strings, (string(item) for item in Iterators.flatten((exprs, something(names, ())))))
    pointers = c_string.(strings)
    GC.@preserve strings pointers counts begin
        return call(CExpressions(length(exprs), pointer(pointers, 2),
                                 isnothing(counts) ? C_NULL : pointer(counts), pointers[1],
                                 isnothing(names) ? C_NULL : pointer(pointers, 2 + length(exprs)),
                                 0, C_NULL, C_NULL, false, C_NULL, C_NULL, 0))
    end
end

"X as a dense matrix of variables by rows. A vector is one variable."
dense(X::AbstractMatrix{<:Real})::Matrix =
    convert(Matrix{eltype(X) === Float32 ? Float32 : Float64}, X)
dense(X::AbstractVector{<:Real})::Matrix = dense(reshape(X, 1, :))

# A column-major matrix of variables by rows is the library's row-major one.
c_matrix(X::Matrix{<:Real32or64})::CMatrix =
    CMatrix(pointer(X), size(X, 2), size(X, 1), 0, precision_code(eltype(X)))

const Parameters = Union{Nothing,AbstractVector}

lengths(p::Parameters, count::Integer)::Vector{Int64} =
    isnothing(p) ? zeros(Int64, count) : Int64[length(values) for values in p]

flatten(p::Parameters)::Vector{Float64} = foldl(append!, something(p, ()); init=Float64[])
