pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
set(WARPEVAL_SHARED "" CACHE PATH "Folder with corpus/ and workloads/, for extra checks")

# A test that needs a card carries the label `gpu` and exits with 77, "skipped", without one.
function(warpeval_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "COMMAND;LABELS")
  add_test(NAME ${name} COMMAND ${test_COMMAND})
  set_tests_properties(${name} PROPERTIES LABELS "${test_LABELS}" SKIP_RETURN_CODE 77 TIMEOUT 900)
endfunction()

function(warpeval_test_program name)
  cmake_parse_arguments(PARSE_ARGV 1 program "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${program_SOURCES})
  target_link_libraries(${name} PRIVATE PkgConfig::CMOCKA ${program_LIBRARIES} m)
endfunction()

foreach(area engine inputs measurement statistics report regression interfaces python)
  add_subdirectory(${area})
endforeach()
