# Evaluating a prepared batch, and the one-shot calls.

"`p` as one vector, which may be the batch's own: the engine's lock must be held."
function gathered(batch::Batch, p::Parameters)::Vector{Float64}
    values, counts = batch.parameters, batch.parameter_counts
    if isnothing(p) || p isa AbstractVector{<:Real}
        given = something(p, ())
        length(given) == length(values) ||
            throw(DimensionMismatch("$(length(values)) parameters, $(length(given)) values"))
        return p isa Vector{Float64} ? p : copyto!(values, given)
    end
    mismatch = DimensionMismatch("the parameter vectors' lengths differ from the batch's")
    length(p) == length(counts) || throw(mismatch)
    filled = 0
    for (vector, count) in zip(p, counts)
        length(vector) == count || throw(mismatch)
        for value in vector
            values[filled += 1] = value
        end
    end
    return values
end

const Result{T} = Union{Matrix{T},DeviceArray{T,2}}

check_size(result::Array, wanted::Dims)::Bool =
    size(result) == wanted || throw(DimensionMismatch("the result must have size $wanted"))

function check_size(result::DeviceArray, wanted::Dims)::Bool
    return size(result) == wanted && strides(result) == (1, wanted[1]) ||
           throw(DimensionMismatch("the result must be dense, and have size $wanted"))
end

output_code(result::Result)::Int = result isa DeviceArray ? OUTPUT_DEVICE : OUTPUT_HOST

function run_batch!(result::R, batch::Batch, data::Data, p::Parameters, output::Int)::R where {R}
    @lock batch.engine.lock GC.@preserve result begin
        follow_stream(batch.engine, result)
        @checked we_evaluate(batch.handle::Ptr{Cvoid}, data.handle::Ptr{Cvoid},
                             gathered(batch, p)::Ptr{Float64}, output::Cint,
                             pointer(result)::Ptr{Cvoid})
    end
    return result
end

"Fills `result`, of rows by expressions, in place. It may be a `DeviceArray`."
function evaluate!(result::Result{T}, batch::Batch, data::Data{T},
                   p::Parameters=nothing)::Result{T} where {T<:Real32or64}
    check_size(result, (data.rows, length(batch)))
    return run_batch!(result, batch, data, p, output_code(result))
end

"The matrix of rows by expressions."
evaluate(batch::Batch, data::Data{T}, p::Parameters=nothing) where {T<:Real32or64} =
    evaluate!(Matrix{T}(undef, data.rows, length(batch)), batch, data, p)::Matrix{T}

"Fills `result`, one value an expression, in place."
function mse!(result::Vector{Float64}, batch::Batch, data::Data,
              p::Parameters=nothing)::Vector{Float64}
    check_size(result, (length(batch),))
    return run_batch!(result, batch, data, p, OUTPUT_LOSS)
end

"Each expression's mean squared error from the data's target. The matrix is never stored."
mse(batch::Batch, data::Data, p::Parameters=nothing)::Vector{Float64} =
    mse!(Vector{Float64}(undef, length(batch)), batch, data, p)

"For each expression `:ok`, or why it was skipped: `:syntax`, `:missing_input` or `:limit`."
function status(batch::Batch)::Vector{Symbol}
    @lock batch.engine.lock map(0:(length(batch) - 1)) do index
        status_name(@ccall library.we_batch_status(batch.handle::Ptr{Cvoid}, index::Int64)::Cint)
    end
end

# Kept between one-shot calls, so that only the first waits for CUDA to start.
const SHARED_ENGINES = Dict{Symbol,Engine}()
const SHARED_ENGINES_LOCK = ReentrantLock()

shared_engine(evaluator::Symbol)::Engine =
    @lock SHARED_ENGINES_LOCK get!(() -> Engine(evaluator), SHARED_ENGINES, evaluator)

"Runs `call` on data or a batch, and closes that."
function closing(call::Function, item::Union{Data,Batch})::Any
    try
        return call(item)
    finally
        close(item)
    end
end

# The library's one-shot calls keep their last batch, but cannot skip an invalid expression.
function evaluate_once(one_shot::Function, evaluator::Symbol, exprs::AbstractVector,
                       X::AbstractVecOrMat{<:Real}, p::AbstractVector; skip_invalid::Bool=false,
                       reading...)::Matrix
    engine = shared_engine(evaluator)
    skip_invalid && return closing(Data(engine, X)) do data
        closing(batch -> evaluate(batch, data, p), Batch(data, exprs, p; skip_invalid, reading...))
    end
    values = readable(X)
    x = c_array(values)
    result = Matrix{eltype(values)}(undef, x.rows, length(exprs))
    with_expressions(exprs, lengths(p), x.columns; reading...) do expressions
        matrix = CMatrix(x.values, x.rows, x.columns, 0, x.type)
        @lock engine.lock GC.@preserve values one_shot(engine, expressions, matrix, flatten(p), result)
    end
    return result
end

for (name, evaluator) in (:interpret_gpu => :interpreter, :evaluate_gpu => :transpiler,
                          :evaluate_cpu => :cpu)
    documentation = """
        $name(exprs, X, p=nothing; skip_invalid=false, reading...)

    Evaluates `exprs` (`Expr`s or strings) with the evaluator `:$evaluator`. `X` is k variables by
    N rows, or a vector for one variable; `p` holds a vector of parameters for each expression.
    Returns the N x `length(exprs)` matrix, in Float32 if `X` is. $READING_KEYWORDS
    """
    @eval @doc $documentation function $name(exprs::AbstractVector, X::AbstractVecOrMat{<:Real},
                                             p::Parameters=nothing; options...)::Matrix
        vectors = isnothing(p) ? fill((), length(exprs)) : p
        return evaluate_once($(QuoteNode(evaluator)), exprs, X, vectors;
                             options...) do engine, expressions, matrix, values, result
            @checked $(Symbol(:we_, name))(engine.handle::Ptr{Cvoid}, expressions::Ref{CExpressions},
                                           matrix::Ref{CMatrix}, values::Ptr{Float64},
                                           result::Ptr{Cvoid})
        end
    end
end
