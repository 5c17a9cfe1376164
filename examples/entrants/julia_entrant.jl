# An entrant in plain Julia: each expression becomes a compiled function, which loops over the
# rows. Threads share out the expressions. This file speaks the bridge's protocol itself.
using Mmap

const OPERATORS = "+,-,*,/,^,neg,abs,sqrt,exp,log,sin,cos,tanh"

# Julia's own functions throw outside their domain, where warpeval expects NaN.
module Total
for name in (:sqrt, :log)
    @eval $name(a::Real) = a < 0 ? NaN : Base.$name(a)
end
for name in (:sin, :cos)
    @eval $name(a::Real) = isinf(a) ? NaN : Base.$name(a)
end
power(a::Real, b::Real) = -Inf < a < 0 && isfinite(b) && !isinteger(b) ? NaN : float(a)^b
end

# Rewrites x1 as x[1, row], p1 as p[1], and each partial function as its total form.
rewrite(number::Number) = number
function rewrite(name::Symbol)
    index = tryparse(Int, string(name)[2:end])
    isnothing(index) ? name : startswith(string(name), 'x') ? :(x[$index, row]) : :(p[$index])
end
function rewrite(call::Expr)
    name, operands = call.args[1], map(rewrite, call.args[2:end])
    name == :^ && !(operands[2] isa Integer) && return :(Total.power($(operands...)))
    name in (:sqrt, :log, :sin, :cos) ? :(Total.$name($(operands...))) : :($name($(operands...)))
end

function compile(text::AbstractString)::Function
    @eval function (column, x, p)
        @inbounds for row in eachindex(column)
            column[row] = $(rewrite(Meta.parse(text)))
        end
    end
end

function open_job(fields::Dict)::NamedTuple
    number(key::String) = parse(Int, fields[key])
    open("/dev/fd/4", "r+") do file
        shared(type::Type, key::String, shape::Int...) =
            mmap(file, Array{type,length(shape)}, shape, number(key))
        count, rows = number("expressions"), number("rows")
        starts = shared(Int64, "parameter_starts", count + 1)
        (; starts, threads = number("threads"), functions = Function[],
            texts = split(String(copy(shared(UInt8, "texts", number("text_bytes")))), '\n')[1:count],
            x = shared(Float64, "x", number("variables"), rows),
            parameters = shared(Float64, "parameters", starts[end]),
            matrix = fill!(shared(Float64, "matrix", rows, count), 0))
    end
end

# Julia compiles each function at its first call, which is part of warpeval's first call.
prepare(job::NamedTuple) = copy!(job.functions, map(compile, job.texts))

function evaluate(job::NamedTuple)
    next = Threads.Atomic{Int}(1)
    @sync for _ in 1:job.threads
        Threads.@spawn while (i = Threads.atomic_add!(next, 1)) <= length(job.functions)
            p = job.parameters[job.starts[i]+1:job.starts[i+1]]
            Base.invokelatest(job.functions[i], view(job.matrix, :, i), job.x, p)
        end
    end
end

function serve(requests::IO, answers::IO)
    send(words::String...) = (println(answers, join(words, '\t')); flush(answers))
    send("ready", "interface=1", "version=Julia $VERSION", "device=cpu", "precisions=f64",
        "outputs=host", "operators=$OPERATORS")
    job = nothing
    for line in eachline(requests)
        verb, words... = split(line, '\t')
        verb == "open" && (job = open_job(Dict(split(word, '='; limit = 2) for word in words)))
        seconds = @elapsed verb == "prepare" ? prepare(job) : verb == "evaluate" && evaluate(job)
        send("ok", "seconds=$seconds")
    end
end

serve(fdio(3), fdio(3))
