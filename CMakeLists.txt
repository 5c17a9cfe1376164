cmake_minimum_required(VERSION 3.25)
project(warpeval VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Evaluate and benchmark symbolic-regression expressions on GPU and CPU")

option(WARPEVAL_CUDA "Build the GPU evaluators if the CUDA toolkit is found" ON)
option(WARPEVAL_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(BUILD_TESTING "Build the tests" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)

# A multiply fused with an add from another operator would change results.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes)
add_compile_definitions(_GNU_SOURCE)
if(WARPEVAL_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

include(GNUInstallDirs)
if(WARPEVAL_CUDA)
  find_package(CUDAToolkit 12.6 QUIET)
endif()
if(NOT CUDAToolkit_FOUND)
  message(STATUS "No CUDA toolkit (12.6 or later) in use: building the CPU evaluator only")
endif()

add_subdirectory(engine)
add_subdirectory(engine/python)
if(SKBUILD) # pip builds the library and the Python package alone
  return()
endif()

find_package(PkgConfig REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS C)
add_subdirectory(experiments)
include(Install)
include(Fuzz)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
