warpeval_test_program(test_statistics SOURCES test_statistics.c LIBRARIES harness)
warpeval_test(statistics.estimates COMMAND test_statistics)

warpeval_test_program(test_steps SOURCES test_steps.c LIBRARIES harness)
warpeval_test(statistics.steps COMMAND test_steps)
