# The package against Julia's own evaluation. The arguments name the evaluators; the default is cpu.
using Random
using Test
using WarpEval

const ONE_SHOT = Dict(:cpu => evaluate_cpu, :interpreter => interpret_gpu,
                      :transpiler => evaluate_gpu)
const CHOSEN = isempty(ARGS) ? [:cpu] : Symbol.(ARGS)

function has_gpu()
    try
        close(Engine(:interpreter))
        return true
    catch failure
        failure.status == :no_gpu || rethrow()
        return false
    end
end

:cpu in CHOSEN || has_gpu() || exit(77)

function by_julia(exprs, X, p)
    functions = eval(Expr(:vect, (:((x1, x2, x3, p1, p2) -> $e) for e in exprs)...))
    return [Base.invokelatest(f, row..., values...)
            for row in eachcol(X), (f, values) in zip(functions, p)]
end

function arithmetic(rng, depth)
    depth == 0 && return rand(rng, (:x1, :x2, :x3, :p1, :p2, round(randn(rng); digits=3)))
    rand(rng) < 0.2 && return Expr(:call, rand(rng, (:-, :abs)), arithmetic(rng, depth - 1))
    return Expr(:call, rand(rng, (:+, :-, :*, :/)), arithmetic(rng, depth - 1),
                arithmetic(rng, rand(rng, 0:(depth - 1))))
end

function failure_of(call)
    try
        call()
    catch failure
        return failure
    end
end

@testset "$evaluator" for evaluator in CHOSEN
    once = ONE_SHOT[evaluator]
    rng = Xoshiro(1)
    X = 0.5 .+ 2 .* rand(rng, 3, 131)

    @testset "arithmetic matches Julia bit for bit" begin
        exprs = [arithmetic(rng, 5) for _ in 1:100]
        p = [randn(rng, 2) for _ in exprs]
        result = once(exprs, X, p)
        @test result isa Matrix{Float64}
        @test isequal(result, by_julia(exprs, X, p))
        @test isequal(result, once(string.(exprs), X, p))
    end

    @testset "library functions match Julia closely" begin
        exprs = [:(p1 * exp(-x1^2) + log(x2 + 1)), :(sqrt(x3)^p2 / 2x1), :(2 + sin(x1) * tanh(x2))]
        p = [[1.5, 0.0], [0.0, -1.7], [0.0, 0.0]]
        @test all(isapprox.(once(exprs, X, p), by_julia(exprs, X, p); rtol=1e-14))
    end

    @testset "an Expr keeps the values that printing would change" begin
        value(expr; options...) = once([expr], [2.0]; options...)[1]
        @test value(Expr(:call, :^, -0.0, 0)) === 1.0
        @test value(Expr(:call, :*, Inf, :x1)) === Inf
        @test value(Expr(:call, exp, :x1)) === value("exp(x1)")
        @test value(Expr(:call, :^, -3, :x1)) === 9.0
        @test value(Expr(:call, :^, ℯ, 300.5)) === value("exp(300.5)")
        @test value(Expr(:call, :+, 0.1f0, 1 // 4, π, true)) === Float64(0.1f0) + 0.25 + π + 1
        @test value(quote x[1] * √4 end) === 4.0
        @test value(foldl((tree, _) -> Expr(:call, :-, tree), 1:100_001; init=:x1)) === -2.0
        @test isnan(value(:(x1 < 2 ? 1 : 0); skip_invalid=true))
        @test occursin("x1 < 2", failure_of(() -> value(:(x1 < 2 ? 1 : 0))).message)
        @test failure_of(() -> value(:(foo(x1)))).status == :syntax
    end

    @testset "dialects, definitions and naming" begin
        row = [2.0; -3.0;;]
        @test once([:(div(X1, 0)), "sqrt(-4)"], row; dialect=:gplearn) == [1 2]
        define = ["f(a) = 2a", :(g(a, b) = f(a) * $(-1.5)^b)]
        @test once([:(g(x1, 2))], row; define) == [9.0;;]
        failure = failure_of(() -> once([:x1], row; define=["f(a) = a", "g(a) = g(a)"]))
        @test occursin("definition 2: 'g' is recursive", sprint(showerror, failure))
        reading = (dialect=:pysr, names=[:x1, :x2])
        @test failure_of(() -> once([:x1], row; reading...)).status == :ambiguous
        @test once([:x1], row; naming=:names, reading...) == [2.0;;]
        @test resolve_naming([:x1, "x0"], 2; reading...) == :from_0
    end

    @testset "derivatives" begin
        data = Data(Engine(evaluator), [2.0, 0.0]; target=[1.0, 9.0], weights=[1, 0])
        batch = Batch(data, [:(p1 * exp(p2 * x1)), :x1, :(p1 * x1)]; derivatives=true)
        p = [[3.0, 0.0], [], [2.0]]
        @test jacobian(batch, data, p) == [1 6 2; 1 0 0]
        @test mse_gradient(batch, data, p) == ([4, 1, 9], [[4, 24], [], [12]])
        @test mse_gradient(batch, data, [3.0, 0.0, 2.0]) == ([4, 1, 9], [4, 24, 12])
        @test_throws DimensionMismatch mse(batch, data, [3.0, 0.0])
        @test_throws WarpEvalError jacobian(Batch(data, [:p1]), data, [1.0])
    end

    @testset "fits" begin
        y = 2.5 .* X[1, :] .^ 2 .- X[2, :]
        exprs = [:(p1 * x1^2 + p2 * x2), :x1, :(log(-1 - p1^2))]
        result = fit(exprs, X, y; evaluator, starts=2, standard_errors=true)
        @test result.parameters[1] ≈ [2.5, -1]
        @test result.status == [:converged, :no_parameters, :not_finite]
        @test result.mse[2] ≈ sum(abs2, X[1, :] .- y) / 131
        @test all(<(1e-9), result.standard_errors[1])
        @test fit(["p1 * x1"], [1, 1], [2, 100], [[1]]; weights=[1, 0]).parameters[1] ≈ [2]

        front = ["p1 * x1^2 + 0.5 * x2 + 3"]
        @test starting_values(front, 3, [[7]]; constants=:free) == [[7, 0.5, 3]]
        refitted = fit(front, X, y .+ sin.(X[3, :]); evaluator, constants=:free)
        texts = format_expressions(front, 3, refitted.parameters; constants=:free)
        @test sum(abs2, once(texts, X) .- y .- sin.(X[3, :])) / 131 ≈ refitted.mse[1]
    end

    @testset "shapes and types" begin
        @test once([:(x1 * p1), :x1, 2.5], [1.0, 2.0], [[3.0], Float64[], []]) == [3 1 2.5; 6 2 2.5]
        @test once(["x1 - x2"], [1 2; 3 5]') == [-1.0; -2.0;;]
        @test once(["x1 / 3"], Float32[1, 2])::Matrix{Float32} == [1f0 / 3; 2f0 / 3;;]
        @test size(once(["x1"], zeros(1, 0))) == (0, 1)
        @test size(once(Expr[], X)) == (131, 0)
        @test once(["x0 + t0 * t0"], [1.0], [[2.0, 3.0]]; dialect=:srtree) == [7.0;;]
        @test once([:(mass * v^2)], [2.0; 3.0;;]; names=[:v, :mass]) == [12.0;;]
        @test parameter_counts(["x0 + t0 * t0", "x0"], 1; dialect=:srtree) == [2, 0]
    end

    @testset "handles drive a search" begin
        engine = Engine(evaluator)
        data = Data(engine, X; target=2 .* X[1, :])
        batch = Batch(data, ["p1 * x1", "x1 +", "x7"], [[0.0], [], []]; skip_invalid=true)
        @test status(batch) == [:ok, :syntax, :missing_input]
        losses = [mse(batch, data, [[slope], [], []])[1] for slope in 0.0:3.0]
        @test losses ≈ [sum(abs2, (slope - 2) .* X[1, :]) / 131 for slope in 0.0:3.0]
        result = zeros(131, 3)
        @test evaluate!(result, batch, data, [[4.0], [], []]) === result
        @test result[:, 1] == 4 .* X[1, :] && all(isnan, result[:, 2:3])
        @test evaluate(batch, Data(engine, X[:, 1:2]), [[1.0], [], []])[:, 1] == X[1, 1:2]

        @test_throws DimensionMismatch evaluate(batch, data, [[], [1.0], []])
        @test_throws DimensionMismatch evaluate!(zeros(3, 131), batch, data, [[1.0], [], []])
        @test_throws DimensionMismatch Data(engine, X; target=[1.0])
        @test_throws WarpEvalError mse(batch, Data(engine, X), [[1.0], [], []])
        @test_throws WarpEvalError evaluate(batch, Data(Engine(:cpu), X), [[1.0], [], []])
        close(engine)
        @test_throws ArgumentError evaluate(batch, data, [[1.0], [], []])
        @test isnothing(close(batch))
    end

    @testset "errors become exceptions" begin
        failure = failure_of(() -> once(["x1", "x7"], X))
        @test (failure.status, failure.expression) == (:missing_input, 2)
        @test occursin("x7", sprint(showerror, failure))
        @test failure_of(() -> once(["p2"], X, [[1.0]])).status == :missing_input
        @test_throws DimensionMismatch once(["x1", "x2"], X, [[1.0]])
        @test_throws ArgumentError once(["x1\0 + 1"], X)
        @test_throws WarpEvalError once(["x1"], X; dialect=:fortran)
    end

    @testset "threads share an engine while the collector frees handles" begin
        engine = Engine(evaluator; threads=1)
        right = zeros(Bool, 64)
        Threads.@threads for i in eachindex(right)
            data = Data(engine, X)
            right[i] = evaluate(Batch(data, ["x2 + $i"]), data)[:, 1] == X[2, :] .+ i
            i % 8 == 0 && GC.gc(false)
        end
        @test all(right)
        GC.gc()
        GC.gc()
        @test length(engine.owned) < 8
    end
end

include("device.jl")
:cpu in CHOSEN && include("long_calls.jl")

has_gpu() || @testset "without a GPU" begin
    @test failure_of(() -> interpret_gpu(["x1"], [1.0])).status == :no_gpu
    @test failure_of(() -> evaluate_gpu(["x1"], [1.0])).status == :no_gpu
end
