# A call that would take minutes. Another thread collects garbage, and only then presses Ctrl-C.
Threads.nthreads() > 1 && @testset "a long call lets the collector run, and answers Ctrl-C" begin
    rows = 1_000_000
    data = Data(Engine(:cpu; threads=1), rand(rows); target=rand(rows))
    batch = Batch(data, [:(tan(x1 + $i)^x1) for i in 1:20_000])
    small = Data(data.engine, [1.0]; target=[1.0])
    before = mse(batch, small)
    Base.exit_on_sigint(false)
    started = Threads.Atomic{Bool}(false)
    other = Threads.@spawn begin
        started[] = true
        Libc.systemsleep(0.2)
        GC.gc(false)
        ccall(:kill, Cint, (Cint, Cint), getpid(), 2)
    end
    while !started[]
        GC.safepoint()
    end
    @test failure_of(() -> mse(batch, data)) isa InterruptException
    @test isequal(mse(batch, small), before)
    wait(other)
    Base.exit_on_sigint(true)
end
