# Compiles the device code and embeds it in the library.

set(WARPEVAL_ARCHITECTURES "all" CACHE STRING
    "GPUs to build machine code for: all, native, or a list such as 86;90. Others get PTX.")

execute_process(COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} --list-gpu-code OUTPUT_VARIABLE listed)
string(REGEX MATCHALL "[0-9]+" supported "${listed}")
list(SORT supported COMPARE NATURAL)
# Turing is the oldest card, as it is for CUDA 13.
list(FILTER supported EXCLUDE REGEX "^([3-6].|7[0-4])$")
list(GET supported 0 oldest)

if(WARPEVAL_ARCHITECTURES STREQUAL "all")
  # Machine code runs on later cards of its major version.
  set(architectures ${supported})
  list(FILTER architectures INCLUDE REGEX "0$|^${oldest}$")
elseif(WARPEVAL_ARCHITECTURES STREQUAL "native")
  execute_process(COMMAND ${CUDAToolkit_BIN_DIR}/__nvcc_device_query OUTPUT_VARIABLE found ERROR_QUIET)
  string(REGEX MATCHALL "[0-9]+" architectures "${found}")
else()
  set(architectures ${WARPEVAL_ARCHITECTURES})
endif()

# From 8.0 on, fits use the matrix units, and generated code calls the operators in another way: see
# gpu/transpiler/convention.h.
set(machine_code -fatbin -gencode=arch=compute_${oldest},code=compute_${oldest})
set(newer_code ${machine_code} -gencode=arch=compute_80,code=compute_80)
foreach(architecture ${architectures})
  set(source ${oldest})
  list(APPEND machine_code -gencode=arch=compute_${source},code=sm_${architecture})
  if(architecture GREATER_EQUAL 80)
    set(source 80)
  endif()
  list(APPEND newer_code -gencode=arch=compute_${source},code=sm_${architecture})
endforeach()
set(relocatable_code -rdc=true ${newer_code})
# For 10.3 the linker picks 10.0's relocatable code, and then refuses it.
if(100 IN_LIST architectures AND 103 IN_LIST supported AND NOT 103 IN_LIST architectures)
  list(APPEND relocatable_code -gencode=arch=compute_80,code=sm_103)
endif()

set(nvcc_flags -I${CMAKE_CURRENT_SOURCE_DIR} --fmad=false)
if(CMAKE_COMPILE_WARNING_AS_ERROR)
  list(APPEND nvcc_flags -Werror=all-warnings)
endif()
# Without a jump table the interpreter would find each instruction's case by binary search.
execute_process(COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} --help OUTPUT_VARIABLE help)
if(help MATCHES "--jump-table-density")
  list(APPEND nvcc_flags --jump-table-density=10)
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

macro(add_variant precision rows interpreter_block transpiler_block kept)
  math(EXPR registers "65536 / ${transpiler_block} / 8 * 8")
  add_image(INTERPRETER gpu/interpreter/interpreter.cu ${precision} ${rows} ${machine_code}
            -DBLOCK_SIZE=${interpreter_block})
  add_image(FRAME gpu/transpiler/frame.cu ${precision} ${rows} -rdc=true -ptx -arch=compute_${oldest}
            -DBLOCK_SIZE=${transpiler_block})
  add_image(OPERATORS gpu/transpiler/operators.cu ${precision} ${rows} ${relocatable_code}
            -maxrregcount=${registers} -DKEPT_REGISTERS=${kept})
  if(${rows} EQUAL 1)
    add_image(DIVERGENT gpu/interpreter/interpreter.cu ${precision} 1 ${machine_code}
              -DBLOCK_SIZE=${interpreter_block} -DWITHOUT_VOTES)
    add_image(STEPS gpu/fitting/steps.cu ${precision} 1 ${machine_code})
    add_image(SUPPORT gpu/device/support.cu ${precision} 1 ${machine_code})
  endif()
endmacro()

macro(add_interpreted_slopes precision rows block)
  add_image(SLOPES gpu/interpreter/slopes.cu ${precision} ${rows} ${newer_code}
            -DBLOCK_SIZE=${block} -DSHARED_REGIONS)
  math(EXPR row_bits "${precision} * ${rows}")
  if(row_bits EQUAL 128)
    add_image(FAR_SLOPES gpu/interpreter/slopes.cu ${precision} ${rows} ${newer_code} -DBLOCK_SIZE=512)
  endif()
endmacro()

macro(add_transpiled_slopes precision rows block kept)
  math(EXPR registers "65536 / ${block} / 8 * 8")
  add_image(SLOPES_FRAME gpu/transpiler/slopes_frame.cu ${precision} ${rows} -rdc=true -ptx
            -arch=compute_${oldest} -DBLOCK_SIZE=${block})
  add_image(SLOPES_LIBRARY gpu/transpiler/slopes_library.cu ${precision} ${rows} ${relocatable_code}
            -maxrregcount=${registers} -DKEPT_REGISTERS=${kept})
endmacro()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS gpu/variants.h)
file(READ gpu/variants.h table)
string(REGEX MATCHALL "X\\([0-9, ]+\\)" variants "${table}")
foreach(variant ${variants})
  string(REGEX MATCHALL "[0-9]+" numbers ${variant})
  list(LENGTH numbers length) # tells the three tables apart
  if(length EQUAL 5)
    add_variant(${numbers})
  elseif(length EQUAL 4)
    add_transpiled_slopes(${numbers})
  else()
    add_interpreted_slopes(${numbers})
  endif()
endforeach()

configure_file(gpu/driver/images.c.in images.c @ONLY)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/images.c PROPERTIES OBJECT_DEPENDS "${images}")
target_sources(warpeval_objects PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/images.c)
