add_executable(minimal ${PROJECT_SOURCE_DIR}/examples/minimal.c)
target_link_libraries(minimal PRIVATE warpeval)
add_executable(struct_layouts struct_layouts.c)
target_link_libraries(struct_layouts PRIVATE warpeval)

# A sanitized library loads only into programs that are sanitized too.
if(WARPEVAL_SANITIZE)
  return()
endif()

warpeval_test(interfaces.installation
              COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installation.sh ${PROJECT_BINARY_DIR})

set(julia ${CMAKE_CURRENT_SOURCE_DIR}/julia.sh $<TARGET_FILE:warpeval>)
set(package_tests ${PROJECT_SOURCE_DIR}/engine/julia/test/runtests.jl)
warpeval_test(interfaces.julia COMMAND ${julia} ${package_tests})
warpeval_test(interfaces.julia_gpu COMMAND ${julia} ${package_tests} interpreter transpiler
              LABELS gpu)
warpeval_test(interfaces.julia_layouts COMMAND ${julia} ${CMAKE_CURRENT_SOURCE_DIR}/struct_layouts.jl
                                               $<TARGET_FILE:struct_layouts>)
