# Derivatives and fits. A batch needs `derivatives=true` for these.

"Fills `result`, of rows by parameters, in place. It may be a `DeviceArray`."
function jacobian!(result::Result{T}, batch::Batch, data::Data{T},
                   p::Parameters)::Result{T} where {T<:Real32or64}
    check_size(result, (data.rows, length(batch.parameters)))
    @lock batch.engine.lock GC.@preserve result begin
        follow_stream(batch.engine, result)
        @checked we_jacobian(batch.handle::Ptr{Cvoid}, data.handle::Ptr{Cvoid},
                             gathered(batch, p)::Ptr{Float64}, output_code(result)::Cint,
                             pointer(result)::Ptr{Cvoid})
    end
    return result
end

"The derivatives of the values: rows by the parameters of all the expressions, in their order."
jacobian(batch::Batch, data::Data{T}, p::Parameters) where {T<:Real32or64} =
    jacobian!(Matrix{T}(undef, data.rows, length(batch.parameters)), batch, data, p)::Matrix{T}

"Fills `losses`, and `gradient` with all the expressions' gradients in turn."
function mse_gradient!(losses::Vector{Float64}, gradient::Vector{Float64}, batch::Batch, data::Data,
                       p::Parameters)::NTuple{2,Vector{Float64}}
    check_size(losses, (length(batch),))
    check_size(gradient, size(batch.parameters))
    @lock batch.engine.lock begin
        @checked we_gradient(batch.handle::Ptr{Cvoid}, data.handle::Ptr{Cvoid},
                             gathered(batch, p)::Ptr{Float64}, losses::Ptr{Float64},
                             gradient::Ptr{Float64})
    end
    return losses, gradient
end

"One vector if `p` is one, and otherwise a vector for each expression."
shaped_like(p::Parameters, values::Vector{Float64}, batch::Batch)::Vector =
    p isa AbstractVector{<:Real} ? values : unflatten(values, batch.parameter_counts)

"Each expression's mean squared error, and the gradients, in the shape of `p`."
function mse_gradient(batch::Batch, data::Data, p::Parameters)::Tuple{Vector{Float64},Vector}
    losses, gradient = mse_gradient!(Vector{Float64}(undef, length(batch)),
                                     similar(batch.parameters), batch, data, p)
    return losses, shaped_like(p, gradient, batch)
end

"""
What `fit` found for each expression. `status` is `:converged`, `:iterations`, `:stalled`,
`:not_finite` or `:no_parameters`. `standard_errors` is like `parameters`, or `nothing` unless it
was asked for.
"""
struct FitResult{P<:Vector}
    parameters::P
    mse::Vector{Float64}
    status::Vector{Symbol}
    iterations::Vector{Int32}
    standard_errors::Union{Nothing,P}
end

"""
    fit(batch, data, p=nothing; iterations=0, tolerance=0, starts=1, seed=0, standard_errors=false)

Fits every expression's parameters by Levenberg-Marquardt steps from `p`, and returns a `FitResult`.
Without `p`, for each NaN in it, and for further `starts`, values are drawn from the `seed`. Zero
leaves `iterations` and `tolerance` to the library.
"""
function fit(batch::Batch, data::Data, p::Parameters=nothing; iterations::Integer=0,
             tolerance::Real=0, starts::Integer=1, seed::Integer=0,
             standard_errors::Bool=false)::FitResult
    options = CFitOptions(iterations, tolerance, starts, seed, 0)
    fitted = similar(batch.parameters)
    errors = standard_errors ? similar(fitted) : nothing
    losses, codes, steps = (Vector{T}(undef, length(batch)) for T in (Float64, Cint, Int32))
    @lock batch.engine.lock GC.@preserve fitted errors losses codes steps begin
        result = CFitResult(pointer(fitted), pointer(losses), pointer(codes), pointer(steps),
                            standard_errors ? pointer(errors) : C_NULL)
        first = isnothing(p) ? C_NULL : gathered(batch, p)
        @checked we_fit(batch.handle::Ptr{Cvoid}, data.handle::Ptr{Cvoid}, first::Ptr{Float64},
                        options::Ref{CFitOptions}, result::Ref{CFitResult})
    end
    return FitResult(shaped_like(p, fitted, batch), losses, [FIT_STATUSES[code + 1] for code in codes],
                     steps, standard_errors ? shaped_like(p, errors, batch) : nothing)
end

"The evaluator that the library expects to finish these fits first."
function choose_evaluator(exprs::AbstractVector, x::CArray, iterations::Integer; reading...)::Symbol
    infos = with_expressions(all -> inspect(all, x.columns), exprs, nothing, x.columns; reading...)
    total(field::Symbol)::Real = sum(info -> getfield(info, field), infos; init=0)
    started = @lock SHARED_ENGINES_LOCK any(!=(:cpu), keys(SHARED_ENGINES))
    job = CJob(length(infos), total(:nodes), total(:work), x.rows, x.columns, 1, x.type,
               OUTPUT_LOSS, started, total(:parameters), iterations)
    code = @ccall library.we_choose_evaluator(job::Ref{CJob}, C_NULL::Ptr{Cvoid})::Cint
    return keys(EVALUATORS)[code + 1]
end

"""
    fit(exprs, X, y, p=nothing; evaluator=:auto, weights=nothing, skip_invalid=false, keywords...)

The same in one call, which also takes the keywords above and those of `Batch`. Under
`constants=:free` each expression's literals are fitted too, from the values written.
"""
function fit(exprs::AbstractVector, X::AbstractVecOrMat{<:Real}, y::AbstractVector{<:Real},
             p::Parameters=nothing; evaluator::Symbol=:auto, weights::Column=nothing,
             skip_invalid::Bool=false, iterations::Integer=0, tolerance::Real=0, starts::Integer=1,
             seed::Integer=0, standard_errors::Bool=false, reading...)::FitResult
    values = readable(X)
    x = c_array(values)
    first = starting_values(exprs, x.columns, p; reading...)
    steps = starts * (iterations == 0 ? DEFAULT_ITERATIONS : iterations)
    chosen = evaluator == :auto ? choose_evaluator(exprs, x, steps; reading...) : evaluator
    return closing(Data(shared_engine(chosen), values; target=y, weights)) do data
        closing(Batch(data, exprs, first; skip_invalid, derivatives=true, reading...)) do batch
            fit(batch, data, first; iterations, tolerance, starts, seed, standard_errors)
        end
    end
end
