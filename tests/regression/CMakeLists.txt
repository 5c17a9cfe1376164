warpeval_test_program(test_comparison SOURCES test_comparison.c LIBRARIES harness)
warpeval_test(regression.comparison COMMAND test_comparison)

add_executable(regression_stand_in stand_in.c)
target_link_libraries(regression_stand_in PRIVATE harness)
target_link_options(regression_stand_in PRIVATE
                    LINKER:--wrap=describe_build,--wrap=plan_suite,--wrap=time_cell)
foreach(area commands format_1)
  warpeval_test(regression.${area} COMMAND
    ${CMAKE_COMMAND} -E env WARPEVAL=$<TARGET_FILE:warpeval_program>
                            STAND_IN=$<TARGET_FILE:regression_stand_in>
    /usr/bin/python3 -B -m pytest -q --tb=short -p no:cacheprovider
                     ${CMAKE_CURRENT_SOURCE_DIR}/test_${area}.py)
endforeach()

add_executable(regression_rates rates.c)
target_link_libraries(regression_rates PRIVATE harness)

# The one test that measures time. It runs only when asked: ctest -C Performance -L performance
set(WARPEVAL_BASELINE HEAD CACHE STRING "The revision that the performance test compares with")
add_test(NAME performance CONFIGURATIONS Performance WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
         COMMAND warpeval_program regress ${WARPEVAL_BASELINE})
set_tests_properties(performance PROPERTIES LABELS performance RUN_SERIAL ON TIMEOUT 3600)
