# Compiles the device code and embeds it in the library.

set(WARPEVAL_ARCHITECTURES "all" CACHE STRING
    "GPUs to build machine code for: all, native, or a list such as 86;90. Others get PTX.")

execute_process(COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} --list-gpu-code OUTPUT_VARIABLE listed)
string(REGEX MATCHALL "[0-9]+" supported "${listed}")
list(SORT supported COMPARE NATURAL)
list(GET supported 0 oldest)

if(WARPEVAL_ARCHITECTURES STREQUAL "all")
  # Machine code runs on later cards of its major version.
  list(FILTER supported INCLUDE REGEX "0$|^${oldest}$")
  set(architectures ${supported})
elseif(WARPEVAL_ARCHITECTURES STREQUAL "native")
  execute_process(COMMAND ${CUDAToolkit_BIN_DIR}/__nvcc_device_query OUTPUT_VARIABLE found ERROR_QUIET)
  string(REGEX MATCHALL "[0-9]+" architectures "${found}")
else()
  set(architectures ${WARPEVAL_ARCHITECTURES})
endif()
list(TRANSFORM architectures PREPEND sm_)
list(APPEND architectures compute_${oldest})
list(JOIN architectures "," codes)

set(nvcc_flags -I${CMAKE_CURRENT_SOURCE_DIR} --fmad=false -arch=compute_${oldest})
if(CMAKE_COMPILE_WARNING_AS_ERROR)
  list(APPEND nvcc_flags -Werror=all-warnings)
endif()
# Without a jump table the interpreter would find each instruction's case by binary search.
execute_process(COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} --help OUTPUT_VARIABLE help)
if(help MATCHES "--jump-table-density")
  list(APPEND nvcc_flags --jump-table-density=20)
endif()

macro(add_image kind source precision rows)
  set(image ${CMAKE_CURRENT_BINARY_DIR}/${kind}_${precision}_${rows})
  add_custom_command(
    OUTPUT ${image}
    COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} ${nvcc_flags} -DPRECISION=${precision} -DROWS=${rows}
            ${ARGN} -MD -MF ${image}.d -o ${image} ${CMAKE_CURRENT_SOURCE_DIR}/${source}
    DEPENDS ${source} DEPFILE ${image}.d VERBATIM
    COMMENT "Building ${source} for Float${precision}, ${rows} rows a thread")
  list(APPEND images ${image})
  string(APPEND image_list " \\\n    X(${kind}, ${precision}, ${rows}, \"${image}\")")
endmacro()

set(machine_code -fatbin -code=${codes})
set(rows_64 1 2 4 6 8)
set(rows_32 1 4 8 12 16)
foreach(precision 64 32)
  foreach(rows ${rows_${precision}})
    add_image(INTERPRETER interpreter/interpreter.cu ${precision} ${rows} ${machine_code})
    add_image(FRAME transpiler/frame.cu ${precision} ${rows} -ptx)
  endforeach()
  add_image(DIVERGENT interpreter/interpreter.cu ${precision} 1 ${machine_code} -DWITHOUT_VOTES)
  add_image(SUPPORT cuda/support.cu ${precision} 1 ${machine_code})
endforeach()

configure_file(cuda/images.c.in images.c @ONLY)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/images.c PROPERTIES OBJECT_DEPENDS "${images}")
target_sources(warpeval_objects PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/images.c)
