# Matrices, columns and parameter vectors as the library takes them.

"""
    DeviceArray(array, stream)

Marks a strided vector or matrix of Float32 or Float64 as lying on the engine's card, as in
`DeviceArray(X, CUDA.stream().handle)`. The engine waits for the work queued on `stream`.
"""
struct DeviceArray{T<:Real32or64,N}
    owner::Any
    address::Ptr{Cvoid}
    size::NTuple{N,Int}
    strides::NTuple{N,Int}
    stream::Ptr{Cvoid}
end

function DeviceArray(array::AbstractVecOrMat{T},
                     stream::Union{Ptr,Integer})::DeviceArray where {T<:Real32or64}
    return DeviceArray{T,ndims(array)}(array, Ptr{Cvoid}(UInt(pointer(array))), size(array),
                                       strides(array), Ptr{Cvoid}(UInt(stream)))
end

Base.eltype(::DeviceArray{T}) where {T} = T::Type
Base.size(array::DeviceArray)::Dims = array.size
Base.strides(array::DeviceArray)::Dims = array.strides
Base.pointer(array::DeviceArray)::Ptr{Cvoid} = array.address

"The array, or else a copy that the library can read."
readable(array::Union{Nothing,DeviceArray})::Union{Nothing,DeviceArray} = array
readable(array::AbstractVecOrMat{<:Real})::Array =
    convert(Array{eltype(array) === Float32 ? Float32 : Float64}, array)

# Julia's columns are the library's rows, and a vector is one variable.
c_array(::Nothing)::Nothing = nothing
function c_array(array::Union{Array,DeviceArray})::CArray
    sizes, steps = size(array), strides(array)
    return CArray(pointer(array), sizes[end], length(sizes) == 1 ? 1 : sizes[1], steps[end],
                  steps[1], precision_code(eltype(array)), array isa DeviceArray)
end

or_null(array::Union{Nothing,CArray})::Union{Ptr{Cvoid},Ref{CArray}} =
    isnothing(array) ? C_NULL : Ref(array)

"A vector for each expression, or all their values in one vector."
const Parameters = Union{Nothing,AbstractVector}

lengths(::Nothing)::Nothing = nothing
lengths(p::AbstractVector)::Vector{Int64} = Int64[length(values) for values in p]

flatten(p::Parameters)::Vector{Float64} = foldl(append!, something(p, ()); init=Float64[])

"Cuts `values` into a vector for each expression."
function unflatten(values::Vector{Float64}, counts::Vector{Int64})::Vector{Vector{Float64}}
    return [values[(last - count + 1):last] for (count, last) in zip(counts, cumsum(counts))]
end
