target_sources(harness PRIVATE axes.c field.c sampling.c)
