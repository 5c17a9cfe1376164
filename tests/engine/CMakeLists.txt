pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0)
pkg_check_modules(MPFR REQUIRED IMPORTED_TARGET mpfr)

add_library(engine_test_support STATIC job.c suite.c trees.c)
target_link_libraries(engine_test_support PUBLIC PkgConfig::CMOCKA PkgConfig::GLIB OpenMP::OpenMP_C)
target_include_directories(engine_test_support PUBLIC ${PROJECT_SOURCE_DIR}/engine/include)

# The engine's objects are linked in, so that the tests can make its allocations fail.
warpeval_test_program(test_engine
  SOURCES accuracy.c allocator.c arithmetic.c cards.c conformance.c division.c fits.c handles.c host.c huge.c language.c
          limits.c machine.c main.c memory.c neighbours.c observer.c operands.c options.c oracle.c
          outputs.c reference.c sizes.c slopes.c strides.c tour.c
          arrays.c definitions.c dialects.c literals.c naming.c reading.c
  LIBRARIES warpeval_objects engine_test_support PkgConfig::MPFR ${CMAKE_DL_LIBS})
target_link_options(test_engine PRIVATE
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc,--wrap=free
  LINKER:--wrap=pthread_create)

foreach(precision 64 32)
  add_library(seams_${precision} OBJECT seams.c)
  target_include_directories(seams_${precision} PRIVATE ${PROJECT_SOURCE_DIR}/engine)
  target_compile_definitions(seams_${precision} PRIVATE PRECISION=${precision})
  target_link_libraries(test_engine PRIVATE seams_${precision})
endforeach()

foreach(precision 64 32)
  warpeval_test_program(test_estimates_${precision} SOURCES estimates.c operands.c oracle.c
    LIBRARIES engine_test_support seams_64 seams_32 warpeval PkgConfig::MPFR)
  target_include_directories(test_estimates_${precision} PRIVATE ${PROJECT_SOURCE_DIR}/engine)
  target_compile_definitions(test_estimates_${precision} PRIVATE PRECISION=${precision})
  warpeval_test(engine.estimates.f${precision} COMMAND test_estimates_${precision})
endforeach()

warpeval_test_program(test_parallel SOURCES parallel.c LIBRARIES warpeval_objects PkgConfig::GLIB)
target_include_directories(test_parallel PRIVATE ${PROJECT_SOURCE_DIR}/engine)
warpeval_test(engine.parallel COMMAND test_parallel)

set(locales ${CMAKE_CURRENT_BINARY_DIR}/locales)
add_custom_command(OUTPUT ${locales}/de_DE/LC_NUMERIC
  COMMAND ${CMAKE_COMMAND} -E make_directory ${locales}
  COMMAND localedef --inputfile=de_DE --charmap=ISO-8859-1 ${locales}/de_DE)
target_sources(test_engine PRIVATE ${locales}/de_DE/LC_NUMERIC)

set(suite test_engine ${CMAKE_CURRENT_SOURCE_DIR}/conformance)
warpeval_test(engine.language COMMAND ${suite} cpu language naming dialects definitions arrays
                                      literals limits reference)
set_tests_properties(engine.language PROPERTIES ENVIRONMENT LOCPATH=${locales})
foreach(subject cpu-scalar cpu-avx2 cpu-avx512)
  warpeval_test(engine.${subject} COMMAND ${suite} ${subject})
endforeach()
warpeval_test(engine.cpu.division COMMAND ${suite} cpu division)

if(CUDAToolkit_FOUND)
  set(stand_in ${CMAKE_CURRENT_BINARY_DIR}/driver)
  add_library(stand_in_driver MODULE driver/counting.c driver/idle.c)
  target_include_directories(stand_in_driver PRIVATE ${PROJECT_SOURCE_DIR}/engine
    ${PROJECT_SOURCE_DIR}/engine/include ${CUDAToolkit_INCLUDE_DIRS})
  target_compile_options(stand_in_driver PRIVATE -Wno-unused-parameter)
  set_target_properties(stand_in_driver PROPERTIES
    OUTPUT_NAME cuda SUFFIX .so.1 LIBRARY_OUTPUT_DIRECTORY ${stand_in})

  target_sources(test_engine PRIVATE pretence.c)
  target_include_directories(test_engine PRIVATE ${PROJECT_SOURCE_DIR}/engine)
  target_include_directories(test_engine SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  target_link_options(test_engine PRIVATE LINKER:--wrap=describe_card)

  foreach(subject interpreter transpiler)
    warpeval_test(engine.${subject}.turing COMMAND ${suite} ${subject}-turing
                  conformance sizes options outputs LABELS gpu)
    warpeval_test(engine.${subject} COMMAND ${suite} ${subject} LABELS gpu)
    warpeval_test(engine.${subject}.faults COMMAND ${suite} ${subject} faults cards drivers)
    set_tests_properties(engine.${subject}.faults PROPERTIES
      ENVIRONMENT_MODIFICATION LD_LIBRARY_PATH=path_list_prepend:${stand_in})
    warpeval_test(engine.${subject}.division COMMAND ${suite} ${subject} division LABELS gpu)
    warpeval_test(engine.${subject}.huge COMMAND ${suite} ${subject} huge LABELS gpu)
    # These fill the card's memory.
    set_tests_properties(engine.${subject} engine.${subject}.huge PROPERTIES RUN_SERIAL ON)
  endforeach()

  execute_process(COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} --list-gpu-code OUTPUT_VARIABLE listed)
  string(REGEX MATCHALL "[0-9]+" architectures "${listed}")
  list(FILTER architectures EXCLUDE REGEX "^([3-6].|7[0-4])$") # older than Turing
  warpeval_test_program(test_ptx SOURCES ptx.c
    LIBRARIES engine_test_support warpeval_objects CUDA::toolkit)
  target_include_directories(test_ptx PRIVATE ${PROJECT_SOURCE_DIR}/engine)
  warpeval_test(engine.ptx COMMAND test_ptx ${architectures})

  # CUPTI loads its tables with RTLD_DEEPBIND, which AddressSanitizer refuses.
  if(TARGET CUDA::cupti AND NOT WARPEVAL_SANITIZE)
    warpeval_test_program(test_chips SOURCES chips.c LIBRARIES harness CUDA::cupti CUDA::toolkit)
    target_include_directories(test_chips SYSTEM PRIVATE
      ${PROJECT_SOURCE_DIR}/experiments/measurement/cupti/include)
    warpeval_test(engine.chips COMMAND test_chips)
  endif()

  warpeval_test_program(test_linker SOURCES linker.c LIBRARIES warpeval_objects CUDA::toolkit)
  target_include_directories(test_linker PRIVATE ${PROJECT_SOURCE_DIR}/engine)
  warpeval_test(engine.linker COMMAND test_linker)
endif()
