target_sources(harness PRIVATE estimate.c median.c steps.c)
