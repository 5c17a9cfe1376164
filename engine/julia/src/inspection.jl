# Looking at expressions without evaluating them.

function inspect(expressions::CExpressions, variables::Integer)::Vector{CExpressionInfo}
    infos = Vector{CExpressionInfo}(undef, expressions.count)
    @checked we_inspect(expressions::Ref{CExpressions}, variables::Int64,
                        infos::Ptr{CExpressionInfo}, C_NULL::Ptr{Bool})
    return infos
end

"""
    parameter_counts(exprs, variables; reading...)

The length of the parameter vector that each expression needs. $READING_KEYWORDS
"""
function parameter_counts(exprs::AbstractVector, variables::Integer; reading...)::Vector{Int}
    infos = with_expressions(all -> inspect(all, variables), exprs, nothing, variables; reading...)
    return [info.parameters for info in infos]
end

"""
    starting_values(exprs, variables, p=nothing; reading...)

A vector for each expression. Its named parameters come from `p`, or are NaN, which `fit` draws from
its seed. Under `constants=:free` the values of its literals follow.
"""
function starting_values(exprs::AbstractVector, variables::Integer, p::Parameters=nothing;
                         reading...)::Vector{Vector{Float64}}
    isnothing(p) || length(p) == length(exprs) ||
        throw(DimensionMismatch("$(length(exprs)) expressions, $(length(p)) parameter vectors"))
    return with_expressions(exprs, nothing, variables; reading...) do expressions
        infos = inspect(expressions, variables)
        counts = [info.parameters for info in infos]
        values = fill(NaN, sum(counts))
        @checked we_literal_values(expressions::Ref{CExpressions}, variables::Int64,
                                   values::Ptr{Float64})
        starts = unflatten(values, counts)
        for (start, info, given) in zip(starts, infos, something(p, ()))
            named = info.parameters - info.literals
            length(given) >= named ||
                throw(DimensionMismatch("$named parameters, $(length(given)) starting values"))
            copyto!(start, Iterators.take(given, named))
        end
        return starts
    end
end

"""
    resolve_naming(exprs, variables, p=nothing; reading...)

How the expressions' variables are read: `:names`, `:from_0` or `:from_1`. Pass the answer as
`naming` to read parts of a long list in the same way.
"""
function resolve_naming(exprs::AbstractVector, variables::Integer, p::Parameters=nothing;
                        reading...)::Symbol
    code = Ref{Cint}()
    with_expressions(exprs, lengths(p), variables; reading...) do expressions
        @checked we_resolve_naming(expressions::Ref{CExpressions}, variables::Int64,
                                   code::Ref{Cint})
    end
    return keys(NAMINGS)[code[] + 1]
end

"""
    format_expressions(exprs, variables, p=nothing; reading...)

Each expression as bracketed text of the `:julia` dialect, with definitions expanded and the values
of `p` written in; `nothing` for an invalid one.
"""
function format_expressions(exprs::AbstractVector, variables::Integer, p::Parameters=nothing;
                            reading...)::Vector{Union{Nothing,String}}
    texts = Vector{Cstring}(undef, length(exprs))
    values = isnothing(p) ? C_NULL : flatten(p)
    with_expressions(exprs, lengths(p), variables; reading...) do expressions
        @checked we_format(expressions::Ref{CExpressions}, variables::Int64, values::Ptr{Float64},
                           true::Bool, texts::Ptr{Cstring})
    end
    strings = [text == C_NULL ? nothing : unsafe_string(text) for text in texts]
    foreach(Libc.free, texts)
    return strings
end
