using Test
using WarpEval

@testset "$name matches warpeval.h" for (name, size, offset) in split.(readlines(`$(ARGS[1])`))
    type = getfield(WarpEval, Symbol(name))
    @test sizeof(type) == parse(Int, size)
    @test fieldoffset(type, fieldcount(type)) == parse(Int, offset)
end
