foreach(unit store)
  warpeval_test_program(test_${unit} SOURCES test_${unit}.c LIBRARIES harness)
  warpeval_test(measurement.${unit} COMMAND test_${unit})
endforeach()
