# Arrays on the card, in memory from the library itself.
using WarpEval: @checked, CError, library, throw_report

struct OnCard{N} <: DenseArray{Float64,N}
    address::Ptr{Float64}
    size::NTuple{N,Int}
end
Base.size(array::OnCard) = array.size
Base.pointer(array::OnCard) = array.address

function on_card(engine, size...)
    made = Ref{Ptr{Cvoid}}()
    @checked we_device_allocate(engine.handle::Ptr{Cvoid}, (8prod(size))::Int64,
                                made::Ref{Ptr{Cvoid}})
    return OnCard(Ptr{Float64}(made[]), size)
end

@testset "$evaluator keeps arrays on the card" for evaluator in CHOSEN
    engine = Engine(evaluator)
    if evaluator == :cpu
        @test_throws WarpEvalError Data(engine, DeviceArray([1.0, 2.0], C_NULL))
        continue
    end
    data = Data(engine, [1.0, 2.0, 3.0])
    squares = DeviceArray(on_card(engine, 3, 1), C_NULL)
    @test evaluate!(squares, Batch(data, [:(x1^2)]), data) === squares
    column = DeviceArray(OnCard(squares.owner.address, (3,)), C_NULL)
    again = Data(engine, column; target=column, weights=column)
    @test evaluate(Batch(again, [:(x1 + 1)]), again) == [2.0; 5.0; 10.0;;]
    @test mse(Batch(again, [:(2x1)]), again) ≈ [(1 + 4^3 + 9^3) / 14]
    @ccall library.we_device_free(engine.handle::Ptr{Cvoid}, column.address::Ptr{Cvoid})::Cvoid
end
