# CMake 3.25.1, Debian 12's, fails on toolkits without libnvToolsExt, such as 13.0, when it tries
# to mark that library as deprecated. It does not try for a project that asks for an older CMake.
set(required_cmake ${CMAKE_MINIMUM_REQUIRED_VERSION})
set(CMAKE_MINIMUM_REQUIRED_VERSION 3.24)
include(${CMAKE_ROOT}/Modules/FindCUDAToolkit.cmake)
set(CMAKE_MINIMUM_REQUIRED_VERSION ${required_cmake})
