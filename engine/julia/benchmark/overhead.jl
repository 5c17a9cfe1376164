# What the package adds to the C library, on one CPU thread and 362 rows. Each time is the best of
# many, and a call from Julia takes turns with the bare C call.
# Run it with: julia --project=engine/julia engine/julia/benchmark/overhead.jl
using Random
using WarpEval
using WarpEval: CFitOptions, CFitResult, OUTPUT_HOST, OUTPUT_LOSS, library

"Each call's least time, in microseconds."
function best_times(calls::Function...)::Vector{Float64}
    best = fill(Inf, length(calls))
    foreach(call -> call(), calls)
    deadline = time() + 1
    while time() < deadline
        best .= min.(best, map(call -> 1e6 * @elapsed(call()), calls))
    end
    return best
end

function random_tree(rng::AbstractRNG, leaves::Int)::Any
    leaves == 1 && return rand(rng, (:x1, :x2, :x3, :p1, :p2, rand(rng)))
    left = rand(rng, 1:(leaves - 1))
    return Expr(:call, rand(rng, (:+, :-, :*, :/)), random_tree(rng, left),
                random_tree(rng, leaves - left))
end

bare_evaluate(batch::Batch, data::Data, p::Vector{Float64}, output::Int, result::Array)::Cint =
    @ccall library.we_evaluate(batch.handle::Ptr{Cvoid}, data.handle::Ptr{Cvoid}, p::Ptr{Float64},
                               output::Cint, result::Ptr{Cvoid}, C_NULL::Ptr{Cvoid})::Cint

function bare_fit(batch::Batch, data::Data, p::Vector{Float64}, fitted::Vector{Float64},
                  losses::Vector{Float64})::Cint
    options = CFitOptions(10, 0, 1, 0, 0)
    result = CFitResult(pointer(fitted), pointer(losses), C_NULL, C_NULL, C_NULL)
    GC.@preserve fitted losses @ccall library.we_fit(
        batch.handle::Ptr{Cvoid}, data.handle::Ptr{Cvoid}, p::Ptr{Float64},
        options::Ref{CFitOptions}, result::Ref{CFitResult}, C_NULL::Ptr{Cvoid})::Cint
end

function measure(count::Int)::Nothing
    rng = Xoshiro(1)
    data = Data(Engine(:cpu; threads=1), rand(rng, 3, 362); target=rand(rng, 362))
    exprs = [random_tree(rng, 5) for _ in 1:count]
    p = [rand(rng, 2) for _ in exprs]
    flat = reduce(vcat, p)
    batch = Batch(data, exprs, p; derivatives=true)
    values, losses, fitted = zeros(362, count), zeros(count), similar(flat)
    report(what::String, times::Vector)::Nothing = println("  $what: ", round.(times; digits=2))
    println("$count expressions of 9 nodes, in microseconds")
    report("preparing each Expr", best_times(() -> close(Batch(data, exprs, p))) / count)
    report("values (C, Julia)",
           best_times(() -> bare_evaluate(batch, data, flat, OUTPUT_HOST, values),
                      () -> evaluate!(values, batch, data, p)))
    report("losses (C, Julia)",
           best_times(() -> bare_evaluate(batch, data, flat, OUTPUT_LOSS, losses),
                      () -> mse!(losses, batch, data, p)))
    report("fits (C, Julia)", best_times(() -> bare_fit(batch, data, flat, fitted, losses),
                                         () -> fit(batch, data, p; iterations=10)))
end

foreach(measure, (1, 100, 10_000))
