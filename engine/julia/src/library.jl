# Finding libwarpeval, calling it, and throwing what it reports.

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

"""
A failure that the library reports. `status` is a symbol such as `:syntax` or `:no_gpu`;
`expression` is the index of the expression at fault (under `:definition`, of the definition), or 0.
"""
struct WarpEvalError <: Exception
    status::Symbol
    expression::Int
    message::String
end

function Base.showerror(io::IO, failure::WarpEvalError)::Nothing
    culprit = failure.status == :definition ? "definition" : "expression"
    place = failure.expression > 0 ? "$culprit $(failure.expression): " : ""
    return print(io, "WarpEvalError: ", place, failure.message)
end

@noinline function throw_report(report::Ref)::Union{}
    status = status_name(report[].status)
    status == :interrupted && throw(InterruptException())
    start = Ptr{UInt8}(pointer_from_objref(report)) + fieldoffset(CError, 4)
    message = GC.@preserve report unsafe_string(start)
    throw(WarpEvalError(status, report[].expression + 1, message))
end

"Code for a call during which other threads may collect garbage."
function gc_safe_call(name::Symbol, arguments::Vector, result::Symbol)::Expr
    VERSION >= v"1.12" && return :(@ccall gc_safe=true library.$name($(arguments...))::$result)
    # Nothing may allocate in the safe region, so the arguments and the function are found first.
    kept = [gensym() for _ in arguments]
    raw = [gensym() for _ in arguments]
    types = [argument.args[2] for argument in arguments]
    plain = [Meta.isexpr(type, :curly) ? :(Ptr{Cvoid}) : type for type in types] # Ref and Ptr
    return quote
        $((:($k = Base.cconvert($t, $(a.args[1]))) for (k, t, a) in zip(kept, types, arguments))...)
        GC.@preserve $(kept...) begin
            $((:($r = convert($p, Base.unsafe_convert($t, $k)))
               for (r, p, t, k) in zip(raw, plain, types, kept))...)
            local address = cglobal(($(QuoteNode(name)), library))
            local state = ccall(:jl_gc_safe_enter, Int8, ())
            local returned = ccall(address, $result, ($(plain...),), $(raw...))
            ccall(:jl_gc_safe_leave, Cvoid, (Int8,), state)
            returned
        end
    end
end

"""
    @checked we_name(argument::Type, ...)

Calls a function that takes an error last and returns a status, and throws what it reports. Ctrl-C
waits until the library asks for it, so that no exception passes through C.
"""
macro checked(call::Expr)
    report, code = gensym(:report), gensym(:code)
    arguments = [call.args[2:end]; :($report::Ref{CError})]
    return esc(quote
        $report = Ref{CError}()
        $code = Base.disable_sigint(() -> $(gc_safe_call(call.args[1], arguments, :Cint)))
        $code == 0 ? nothing : throw_report($report)
    end)
end

"Every engine's interrupter: whether Ctrl-C has been pressed."
function was_interrupted(::Ptr{Cvoid})::Bool
    try
        Base.reenable_sigint(() -> nothing)
        return false
    catch failure
        return failure isa InterruptException
    end
end
