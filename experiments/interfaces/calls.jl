# The Julia column of benchmark.py, which says what the folder holds and what is printed.
#
#     julia calls.jl FOLDER EVALUATOR SECONDS
using WarpEval

function quickest(call::Function, seconds::Float64)::Nothing
    best, stop, done = Inf, time() + seconds, 0
    first_result = call()
    while done < 2 || time() < stop
        best = min(best, @elapsed call())
        done += 1
    end
    println(best, " ", first_result[1])
end

function main(folder::String, evaluator::String, seconds::Float64)::Nothing
    numbers(name::String)::Vector{Float64} = reinterpret(Float64, read(joinpath(folder, name)))
    expressions = readlines(joinpath(folder, "expressions.txt"))
    columns, p = reshape(numbers("columns.bin"), :, 6), numbers("parameters.bin")
    engine = Engine((:cpu, :interpreter, :transpiler)[parse(Int, evaluator) + 1])
    data = Data(engine, permutedims(columns[:, 1:5]); target=columns[:, 6])
    batch = Batch(data, expressions)
    values, losses = zeros(size(columns, 1), length(expressions)), zeros(length(expressions))
    quickest(() -> evaluate!(values, batch, data, p), seconds)
    quickest(() -> mse!(losses, batch, data, p), seconds)
    derived = Batch(data, expressions; derivatives=true)
    quickest(() -> fit(derived, data, p; iterations=10).mse, seconds)
end

main(ARGS[1], ARGS[2], parse(Float64, ARGS[3]))
