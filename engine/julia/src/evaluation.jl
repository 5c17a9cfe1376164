# Evaluating a prepared batch, and the one-shot calls on top of that.

function run_batch!(result::DenseArray, batch::Batch, data::Data, p::Parameters,
                    output::Int)::DenseArray
    lengths(p, length(batch)) == batch.parameter_counts ||
        throw(DimensionMismatch("the parameter vectors' lengths differ from the batch's"))
    values = flatten(p)
    @lock batch.engine.lock checked() do report
        @ccall library.we_evaluate(batch.handle::Ptr{Cvoid}, data.handle::Ptr{Cvoid},
                                   values::Ptr{Float64}, output::Cint, result::Ptr{Cvoid},
                                   report::Ref{CError})::Cint
    end
    return result
end

check_size(result::Array, wanted::Dims)::Bool =
    size(result) == wanted || throw(DimensionMismatch("the result must have size $wanted"))

"Fills `result`, of rows by expressions, in place."
function evaluate!(result::Matrix{T}, batch::Batch, data::Data{T},
                   p::Parameters=nothing)::Matrix{T} where {T<:Real32or64}
    check_size(result, (data.rows, length(batch)))
    return run_batch!(result, batch, data, p, OUTPUT_HOST)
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

"""
    parameter_counts(exprs, variables; dialect=:julia, names=nothing)

The length of the parameter vector that each expression needs.
"""
function parameter_counts(exprs::AbstractVector, variables::Integer; spelling...)::Vector{Int}
    infos = Vector{CExpressionInfo}(undef, length(exprs))
    with_expressions(exprs, nothing, variables; spelling...) do expressions
        checked() do report
            @ccall library.we_inspect(expressions::Ref{CExpressions}, variables::Int64,
                                      infos::Ptr{CExpressionInfo}, C_NULL::Ptr{Bool},
                                      report::Ref{CError})::Cint
        end
    end
    return [info.parameters for info in infos]
end

# Kept between one-shot calls, so that only the first waits for CUDA to start.
const SHARED_ENGINES = Dict{Symbol,Engine}()
const SHARED_ENGINES_LOCK = ReentrantLock()

function evaluate_once(evaluator::Symbol, exprs::AbstractVector, X::AbstractVecOrMat{<:Real},
                       p::Parameters; options...)::Matrix
    engine = @lock SHARED_ENGINES_LOCK get!(() -> Engine(evaluator), SHARED_ENGINES, evaluator)
    data = Data(engine, X)
    batch = nothing
    try
        batch = Batch(data, exprs, p; options...)
        return evaluate(batch, data, p)
    finally
        isnothing(batch) || close(batch)
        close(data)
    end
end

for (name, evaluator) in (:interpret_gpu => :interpreter, :evaluate_gpu => :transpiler,
                          :evaluate_cpu => :cpu)
    documentation = """
        $name(exprs, X, p=nothing; dialect=:julia, names=nothing, skip_invalid=false)

    Evaluates `exprs` (`Expr`s or strings) with the evaluator `:$evaluator`. `X` is k variables by
    N rows, or a vector for one variable; `p` holds a vector of parameters for each expression.
    Returns the N x `length(exprs)` matrix, in Float32 if `X` is.
    """
    @eval @doc $documentation function $name(exprs::AbstractVector, X::AbstractVecOrMat{<:Real},
                                             p::Parameters=nothing; options...)::Matrix
        return evaluate_once($(QuoteNode(evaluator)), exprs, X, p; options...)
    end
end
