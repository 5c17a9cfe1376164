warpeval_test_program(test_escape SOURCES test_escape.c LIBRARIES harness)
warpeval_test(report.escape COMMAND test_escape)
