# The library wants an engine used by one thread at a time, and destroyed after its data and
# batches. Finalizers run on any thread and in any order, so an engine has a lock and a list of
# what it still owns.

mutable struct Handle
    pointer::Ptr{Cvoid}
    const destroy::Function
end

destroy_engine(it::Ptr{Cvoid})::Nothing = @ccall library.we_engine_destroy(it::Ptr{Cvoid})::Cvoid
destroy_data(it::Ptr{Cvoid})::Nothing = @ccall library.we_data_destroy(it::Ptr{Cvoid})::Cvoid
destroy_batch(it::Ptr{Cvoid})::Nothing = @ccall library.we_batch_destroy(it::Ptr{Cvoid})::Cvoid

function new_handle(create::Function, destroy::Function)::Handle
    made = Ref{Ptr{Cvoid}}(C_NULL)
    checked(report -> create(made, report))
    return Handle(made[], destroy)
end

function release(handle::Handle)::Nothing
    handle.destroy(handle.pointer)
    handle.pointer = C_NULL
    return nothing
end

Base.unsafe_convert(::Type{Ptr{Cvoid}}, handle::Handle)::Ptr{Cvoid} =
    handle.pointer == C_NULL ? throw(ArgumentError("the handle is closed")) : handle.pointer

"""
    Engine(evaluator; device=0, threads=0)

One evaluator: `:cpu`, `:interpreter` or `:transpiler`. `threads=0` means all cores.
`close` frees an engine, data or a batch without waiting for the garbage collector.
"""
mutable struct Engine
    const handle::Handle
    const lock::ReentrantLock
    const owned::Set{Handle}

    function Engine(evaluator::Symbol; device::Integer=0, threads::Integer=0)::Engine
        haskey(EVALUATORS, evaluator) ||
            throw(ArgumentError("the evaluator must be one of $(keys(EVALUATORS))"))
        options = CEngineOptions(EVALUATORS[evaluator], device, threads, 0, 0)
        handle = new_handle(destroy_engine) do made, report
            @ccall library.we_engine_create(options::Ref{CEngineOptions}, made::Ref{Ptr{Cvoid}},
                                            report::Ref{CError})::Cint
        end
        return finalizer(close_when_free, new(handle, ReentrantLock(), Set{Handle}()))
    end
end

"""
    Data(engine, X; target=nothing)

A copy of `X` (variables by rows) where the engine computes. Float32 data gives Float32 results.
`mse` needs `target`, one value a row.
"""
mutable struct Data{T<:Real32or64}
    const handle::Handle
    const engine::Engine
    const variables::Int
    const rows::Int
end

function Data(engine::Engine, X::AbstractVecOrMat{<:Real};
              target::Union{Nothing,AbstractVector{<:Real}}=nothing)::Data
    values = dense(X)
    isnothing(target) || length(target) == size(values, 2) ||
        throw(DimensionMismatch("$(size(values, 2)) rows, $(length(target)) target values"))
    y = isnothing(target) ? C_NULL : convert(Vector{Float64}, target)
    handle = owned_handle(engine, destroy_data) do made, report
        GC.@preserve values @ccall library.we_data_create(
            engine.handle::Ptr{Cvoid}, c_matrix(values)::Ref{CMatrix}, y::Ptr{Float64},
            precision_code(eltype(values))::Cint, made::Ref{Ptr{Cvoid}}, report::Ref{CError})::Cint
    end
    return finalizer(close_when_free, Data{eltype(values)}(handle, engine, size(values)...))
end

"""
    Batch(data, exprs, p=nothing; dialect=:julia, names=nothing, skip_invalid=false)

Expressions prepared once, to be evaluated many times on any data of the same engine, type and
number of variables. Only the lengths of the vectors in `p` matter here. With `skip_invalid` a bad
expression gets a `status` and NaNs instead of throwing.
"""
mutable struct Batch
    const handle::Handle
    const engine::Engine
    const parameter_counts::Vector{Int64}
end

function Batch(data::Data, exprs::AbstractVector, p::Parameters=nothing; skip_invalid::Bool=false,
               spelling...)::Batch
    counts = lengths(p, length(exprs))
    options = CBatchOptions(skip_invalid, ntuple(_ -> Cint(0), 8), false)
    handle = with_expressions(exprs, counts, data.variables; spelling...) do expressions
        owned_handle(data.engine, destroy_batch) do made, report
            @ccall library.we_batch_create(
                data.handle::Ptr{Cvoid}, expressions::Ref{CExpressions}, options::Ref{CBatchOptions},
                made::Ref{Ptr{Cvoid}}, report::Ref{CError})::Cint
        end
    end
    return finalizer(close_when_free, Batch(handle, data.engine, counts))
end

Base.length(batch::Batch)::Int = length(batch.parameter_counts)

function owned_handle(create::Function, engine::Engine, destroy::Function)::Handle
    @lock engine.lock begin
        handle = new_handle(create, destroy)
        push!(engine.owned, handle)
        return handle
    end
end

function Base.close(engine::Engine)::Nothing
    @lock engine.lock begin
        foreach(release, engine.owned)
        empty!(engine.owned)
        release(engine.handle)
    end
end

function Base.close(item::Union{Data,Batch})::Nothing
    @lock item.engine.lock begin
        delete!(item.engine.owned, item.handle)
        release(item.handle)
    end
end

# A finalizer may not wait for a lock, so it asks to be run again.
function close_when_free(item::Union{Engine,Data,Batch})::Nothing
    engine = item isa Engine ? item : item.engine
    if trylock(engine.lock)
        close(item)
        unlock(engine.lock)
    else
        finalizer(close_when_free, item)
    end
    return nothing
end
