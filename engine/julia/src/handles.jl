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
    create(made)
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
        options = CEngineOptions(code_of(EVALUATORS, "the evaluator", evaluator), device, threads,
                                 0, 0)
        handle = new_handle(destroy_engine) do made
            @checked we_engine_create(options::Ref{CEngineOptions}, made::Ref{Ptr{Cvoid}})
        end
        interrupter = @cfunction(was_interrupted, Bool, (Ptr{Cvoid},))
        @ccall library.we_engine_set_interrupter(handle::Ptr{Cvoid}, interrupter::Ptr{Cvoid},
                                                 C_NULL::Ptr{Cvoid})::Cvoid
        return finalizer(close_when_free, new(handle, ReentrantLock(), Set{Handle}()))
    end
end

"""
    Data(engine, X; target=nothing, weights=nothing)

A copy of `X` (variables by rows) where the engine computes. Float32 data gives Float32 results.
Losses and fits need `target`, one value a row; with `weights` a loss is sum(w r^2) / sum(w). Each
of the three may be a `DeviceArray`.
"""
mutable struct Data{T<:Real32or64}
    const handle::Handle
    const engine::Engine
    const variables::Int
    const rows::Int
end

const Column = Union{Nothing,AbstractVector{<:Real},DeviceArray{<:Real32or64,1}}

function Data(engine::Engine, X::Union{AbstractVecOrMat{<:Real},DeviceArray};
              target::Column=nothing, weights::Column=nothing)::Data
    arrays = map(readable, (X, target, weights))
    x, y, w = map(c_array, arrays)
    for (name, column) in ("target values" => y, "weights" => w)
        isnothing(column) || column.rows == x.rows ||
            throw(DimensionMismatch("$(x.rows) rows, $(column.rows) $name"))
    end
    handle = GC.@preserve arrays owned_handle(engine, destroy_data) do made
        foreach(array -> follow_stream(engine, array), arrays)
        @checked we_data_from_arrays(engine.handle::Ptr{Cvoid}, x::Ref{CArray},
                                     or_null(y)::Ptr{CArray}, or_null(w)::Ptr{CArray}, x.type::Cint,
                                     made::Ref{Ptr{Cvoid}})
    end
    return finalizer(close_when_free, Data{eltype(arrays[1])}(handle, engine, x.columns, x.rows))
end

follow_stream(::Engine, ::Any)::Nothing = nothing
follow_stream(engine::Engine, array::DeviceArray)::Nothing =
    @checked we_engine_follow_stream(engine.handle::Ptr{Cvoid}, array.stream::Ptr{Cvoid})

"""
    Batch(data, exprs, p=nothing; skip_invalid=false, derivatives=false, reading...)

Expressions prepared once, to be evaluated many times on any data of the same engine, type and
number of variables. Only the lengths of the vectors in `p` matter here; without `p`, each
expression takes as many parameters as it needs. With `skip_invalid` a bad expression gets a
`status` and NaNs instead of throwing. `jacobian`, `mse_gradient` and `fit` need `derivatives`.
$READING_KEYWORDS
"""
mutable struct Batch
    const handle::Handle
    const engine::Engine
    const parameter_counts::Vector{Int64}
    const parameters::Vector{Float64} # room for all the vectors, used under the engine's lock
end

function Batch(data::Data, exprs::AbstractVector, p::Parameters=nothing; skip_invalid::Bool=false,
               derivatives::Bool=false, reading...)::Batch
    options = CBatchOptions(skip_invalid, ntuple(_ -> Cint(0), 8), false, derivatives)
    given = lengths(p)
    return with_expressions(exprs, given, data.variables; reading...) do expressions
        handle = owned_handle(data.engine, destroy_batch) do made
            @checked we_batch_create(data.handle::Ptr{Cvoid}, expressions::Ref{CExpressions},
                                     options::Ref{CBatchOptions}, made::Ref{Ptr{Cvoid}})
        end
        total = @ccall library.we_batch_parameters(handle::Ptr{Cvoid})::Int64
        counts = !isnothing(given) ? given :
                 total == 0 ? zeros(Int64, length(exprs)) :
                 [info.parameters for info in inspect(expressions, data.variables)]
        batch = Batch(handle, data.engine, counts, Vector{Float64}(undef, total))
        return finalizer(close_when_free, batch)
    end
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
