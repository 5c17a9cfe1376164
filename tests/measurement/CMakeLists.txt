foreach(unit generator store timeline)
  warpeval_test_program(test_${unit} SOURCES test_${unit}.c LIBRARIES harness)
  warpeval_test(measurement.${unit} COMMAND test_${unit})
endforeach()

warpeval_test_program(test_choice SOURCES test_choice.c ${PROJECT_SOURCE_DIR}/engine/api/planning.c
                      LIBRARIES harness)
target_include_directories(test_choice PRIVATE ${PROJECT_SOURCE_DIR}/engine)
warpeval_test(measurement.choice COMMAND test_choice ${PROJECT_SOURCE_DIR}/results/reference-h100.h5)

add_library(planted_faults MODULE faults.c)
target_link_libraries(planted_faults PRIVATE warpeval ${CMAKE_DL_LIBS})

add_library(test_plug_in MODULE plug_in.c)
target_include_directories(test_plug_in PRIVATE ${PROJECT_SOURCE_DIR}/experiments/entrants/include)
target_link_libraries(test_plug_in PRIVATE warpeval m)

set(pytest env WARPEVAL=$<TARGET_FILE:warpeval_program>
           WARPEVAL_FAULTS=$<TARGET_FILE:planted_faults>
           WARPEVAL_PLUG_IN=$<TARGET_FILE:test_plug_in>
           /usr/bin/python3 -B -m pytest -q --tb=short -p no:cacheprovider)
foreach(area configs entrants fitting run safety)
  warpeval_test(measurement.${area} COMMAND ${pytest} ${CMAKE_CURRENT_SOURCE_DIR}/test_${area}.py)
endforeach()
warpeval_test(measurement.gpu LABELS gpu COMMAND ${pytest} ${CMAKE_CURRENT_SOURCE_DIR}/test_gpu.py)
