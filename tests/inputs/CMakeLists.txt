warpeval_test_program(test_support SOURCES test_support.c LIBRARIES harness)
warpeval_test(inputs.support COMMAND test_support)

set(in_test ${CMAKE_COMMAND} -E env WARPEVAL=$<TARGET_FILE:warpeval_program>
            WARPEVAL_SHARED=${WARPEVAL_SHARED} WARPEVAL_SANITIZE=$<BOOL:${WARPEVAL_SANITIZE}>)
set(pytest -B -m pytest -q --tb=short -p no:cacheprovider)
set(areas data_files expression_files readings sets commands fit)
if(WARPEVAL_SHARED)
  list(APPEND areas corpus)
endif()
foreach(area ${areas})
  warpeval_test(inputs.${area} COMMAND ${in_test} /usr/bin/python3 ${pytest}
                                       ${CMAKE_CURRENT_SOURCE_DIR}/test_${area}.py)
endforeach()

set(WARPEVAL_TOOLS_PYTHON "" CACHE FILEPATH "A Python with pytest, gplearn and pyoperon")
if(WARPEVAL_TOOLS_PYTHON)
  warpeval_test(inputs.tools COMMAND ${in_test} ${WARPEVAL_TOOLS_PYTHON} ${pytest}
                                     ${CMAKE_CURRENT_SOURCE_DIR}/test_tools.py)
endif()

# Other builds compile the fuzz targets too, so that the compiler and the linter see them.
add_custom_target(fuzzers)
foreach(input expression arrays data npy parameters text)
  set(target fuzz_${input})
  if(WARPEVAL_FUZZ)
    add_executable(${target} ${target}.c)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer)
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    set(found ${CMAKE_CURRENT_BINARY_DIR}/${input})
    file(MAKE_DIRECTORY ${found})
    warpeval_test(inputs.${target} LABELS fuzz
                  COMMAND ${target} -seed=1 -runs=100000 -max_total_time=20 -max_len=512 -verbosity=0
                          -print_final_stats=1 ${found} ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${input})
  else()
    add_library(${target} OBJECT ${target}.c)
  endif()
  target_link_libraries(${target} PRIVATE harness)
  add_dependencies(fuzzers ${target})
endforeach()
