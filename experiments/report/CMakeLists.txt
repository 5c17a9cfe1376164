target_sources(harness PRIVATE escape.c files.c gnuplot.c)
