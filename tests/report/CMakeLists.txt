foreach(part escape digits)
  warpeval_test_program(test_${part} SOURCES test_${part}.c LIBRARIES harness)
  warpeval_test(report.${part} COMMAND test_${part})
endforeach()

warpeval_test_program(synthesise SOURCES synthesise.c LIBRARIES harness)
foreach(part values documents descriptions)
  warpeval_test(report.${part} COMMAND ${CMAKE_COMMAND} -E env
    WARPEVAL=$<TARGET_FILE:warpeval_program> SYNTHESISE=$<TARGET_FILE:synthesise>
    /usr/bin/python3 -B -m pytest -q --tb=short -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/test_${part}.py)
endforeach()
