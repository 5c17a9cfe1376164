target_sources(harness PRIVATE check.c fit_quality.c gradient_check.c job.c loss_range.c machine.c nvml.c plan.c profile.c progress.c roster.c runner.c
                               summary.c timeline.c timing.c trial.c witness.c workbench.c
                               worker_process.c worker_serve.c yardstick.c)
target_link_libraries(harness PRIVATE ${CMAKE_DL_LIBS})

function(add_to_sources property value)
  set_property(SOURCE ${ARGN} TARGET_DIRECTORY harness APPEND PROPERTY ${property} "${value}")
endfunction()

# What a results file says of the build.
set(WARPEVAL_COMMIT "" CACHE STRING "HASH or HASH-dirty to record, for a tree without .git")
set(commit_header ${CMAKE_CURRENT_BINARY_DIR}/build_commit.h)
set(write_commit ${CMAKE_COMMAND} -Dsource=${PROJECT_SOURCE_DIR} -Dcommit=${WARPEVAL_COMMIT}
                 -Dheader=${commit_header} -P ${CMAKE_CURRENT_SOURCE_DIR}/build_commit.cmake)
execute_process(COMMAND ${write_commit})
add_custom_target(build_commit COMMAND ${write_commit} BYPRODUCTS ${commit_header} VERBATIM
                  COMMENT "Noting the commit")
add_dependencies(harness build_commit)
string(TOUPPER ${CMAKE_BUILD_TYPE} build_type)
get_directory_property(options COMPILE_OPTIONS)
string(JOIN " " flags ${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}} ${options})
string(REGEX REPLACE "([\\\"])" "\\\\\\1" flags "${flags}")
add_to_sources(INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR} machine.c)
add_to_sources(COMPILE_DEFINITIONS "BUILD_FLAGS=\"${flags}\"" machine.c)
add_to_sources(COMPILE_DEFINITIONS
               "BUILD_COMPILER=\"${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}\"" machine.c)

if(CUDAToolkit_FOUND)
  target_include_directories(harness SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  find_path(NVTX_HEADERS nvtx3/nvToolsExt.h PATHS ${CUDAToolkit_INCLUDE_DIRS} NO_DEFAULT_PATH)
  if(NVTX_HEADERS)
    add_to_sources(COMPILE_DEFINITIONS HAVE_NVTX timeline.c)
  endif()
endif()

if(CUDAToolkit_FOUND AND TARGET CUDA::cupti)
  target_sources(harness PRIVATE cupti/activity.c cupti/counters.c cupti/library.c cupti/schedule.c)
  get_target_property(cupti_headers CUDA::cupti INTERFACE_INCLUDE_DIRECTORIES)
  target_include_directories(harness SYSTEM PRIVATE ${cupti_headers} cupti/include)
  get_filename_component(cupti_folder ${CUDA_cupti_LIBRARY} DIRECTORY)
  add_to_sources(COMPILE_DEFINITIONS "CUPTI_FOLDER=\"${cupti_folder}\"" cupti/library.c)
  add_to_sources(COMPILE_DEFINITIONS "CUPTI_LIBRARY=\"libcupti.so.${CUDAToolkit_VERSION_MAJOR}\""
                 cupti/library.c)
else()
  target_sources(harness PRIVATE cupti/absent.c)
endif()
