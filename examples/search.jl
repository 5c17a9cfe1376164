# A random search that fits the parameters of three candidate formulas to y = 2.5 x1^2 - x2.
# Run it with: julia --project=engine/julia examples/search.jl [cpu|interpreter|transpiler]
using WarpEval

function search(evaluator::Symbol, steps::Int)::Nothing
    X = rand(2, 1000)
    data = Data(Engine(evaluator), X; target=2.5 .* X[1, :] .^ 2 .- X[2, :])
    exprs = [:(p1 * x1 + p2), :(p1 * x1^2 + p2 * x2), :(exp(p1 * x1) - x2)]
    best = ones.(parameter_counts(exprs, 2))
    batch = Batch(data, exprs, best)
    losses = mse(batch, data, best)
    for step in 1:steps
        trial = [p .+ 0.99^step .* randn(length(p)) for p in best]
        trial_losses = mse(batch, data, trial)
        better = trial_losses .< losses
        best[better], losses[better] = trial[better], trial_losses[better]
    end
    winner = argmin(losses)
    println(exprs[winner], " with p = ", round.(best[winner]; digits=2))
end

search(Symbol(get(ARGS, 1, "cpu")), 1000)
