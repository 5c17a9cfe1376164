target_sources(harness PRIVATE failure.c)
