find_package(Threads REQUIRED)
find_library(SLEEF_LIBRARY sleef REQUIRED)
find_path(SLEEF_INCLUDE_DIR sleef.h REQUIRED)

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
include_directories(. include ${SLEEF_INCLUDE_DIR})
add_compile_options(-fno-math-errno)

# The tests link these objects too, to reach the allocator.
add_library(warpeval_objects STATIC
  api/batch.c api/data.c api/engine.c api/fit.c api/inspect.c api/literals.c api/one_shot.c api/options.c
  api/planning.c
  base/array.c base/error.c base/interruption.c base/matrix.c base/observer.c base/parallel.c
  base/processors.c base/text.c
  cpu/evaluator.c cpu/fitter.c cpu/processor.c
  language/arrays.c language/builder.c language/columns.c language/definitions.c
  language/dialects.c language/format.c language/functions.c language/lexer.c language/names.c
  language/naming.c language/operators.c language/parser.c language/slopes.c language/source.c language/visit.c
  program/common.c program/derive.c program/graph.c program/print.c program/programs.c program/schedule.c
  reference/reference.c)
target_include_directories(warpeval_objects INTERFACE include)
target_compile_definitions(warpeval_objects PRIVATE WARPEVAL_VERSION="${PROJECT_VERSION}")
target_link_libraries(warpeval_objects PUBLIC Threads::Threads ${SLEEF_LIBRARY} ${CMAKE_DL_LIBS} m)

# The CPU's inner loops are compiled once for each instruction set and precision.
function(add_cpu_variant simd)
  foreach(precision 64 32)
    set(variant ${simd}_${precision})
    add_library(cpu_${variant} OBJECT cpu/kernels.c cpu/hoist.c cpu/slopes.c)
    target_compile_definitions(cpu_${variant} PRIVATE PRECISION=${precision} VARIANT=${variant})
    target_compile_options(cpu_${variant} PRIVATE ${ARGN})
    target_sources(warpeval_objects PRIVATE $<TARGET_OBJECTS:cpu_${variant}>)
  endforeach()
endfunction()
add_cpu_variant(none)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # Sixteen registers need care. Generic tuning copies vectors in halves, vectorising puts the
  # dispatch's integers in them, and GCC would move each row's lookups back to where they are used.
  add_cpu_variant(avx2 -mavx2 -mfma -mtune=znver2 -fno-tree-vectorize
                  $<$<C_COMPILER_ID:GNU>:-fno-tree-ter>)
  add_cpu_variant(avx512 -mavx512f -mavx512dq -mfma)
endif()

if(CUDAToolkit_FOUND)
  include(gpu/Kernels.cmake)
  target_sources(warpeval_objects PRIVATE
    gpu/driver/card.c gpu/driver/description.c gpu/driver/driver.c gpu/driver/timeline.c
    gpu/driver/blocks.c gpu/driver/graph.c gpu/driver/transfer.c
    gpu/arrays.c
    gpu/backend.c gpu/bands.c gpu/ceilings.c gpu/device.c gpu/evaluate.c gpu/footprint.c
    gpu/launches.c gpu/pacing.c gpu/tuning.c
    gpu/fitting/fit.c gpu/fitting/jacobian.c gpu/fitting/passes.c gpu/fitting/plan.c
    gpu/interpreter/groups.c gpu/interpreter/host.c
    gpu/transpiler/host.c gpu/transpiler/jit.c gpu/transpiler/linker.c gpu/transpiler/ptx.c)
  target_include_directories(warpeval_objects SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  target_compile_definitions(warpeval_objects PRIVATE TOOLKIT_LIBRARIES="${CUDAToolkit_LIBRARY_DIR}"
    OLDEST_ARCHITECTURE=${oldest} NVJITLINK_NAME="libnvJitLink.so.${CUDAToolkit_VERSION_MAJOR}")
else()
  target_sources(warpeval_objects PRIVATE api/without_cuda.c)
endif()

file(GENERATE OUTPUT exports.map CONTENT "{ global: we_*; local: *; };\n")
file(GENERATE OUTPUT library.c CONTENT "#include <warpeval.h>\n")
add_library(warpeval SHARED ${CMAKE_CURRENT_BINARY_DIR}/library.c)
target_link_libraries(warpeval PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,warpeval_objects>)
target_include_directories(warpeval INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# The helper threads outlive a dlclose, so their code must too.
target_link_options(warpeval PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map,-z,nodelete)
# The soname goes up whenever a struct in warpeval.h changes its layout.
set_target_properties(warpeval PROPERTIES SOVERSION 1 PUBLIC_HEADER include/warpeval.h)
