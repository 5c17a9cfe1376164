# The warpeval program. Each folder is one stage and adds its own sources and libraries to
# `harness`, which the tests link too.
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0)
pkg_check_modules(GSL REQUIRED IMPORTED_TARGET gsl)
find_package(HDF5 REQUIRED COMPONENTS C)

add_library(harness STATIC)
target_include_directories(harness PUBLIC .)
target_link_libraries(harness PUBLIC warpeval PkgConfig::GLIB PkgConfig::GSL HDF5::HDF5
                                     OpenMP::OpenMP_C m)

foreach(stage support inputs suite statistics store entrants measurement report regression commands)
  add_subdirectory(${stage})
endforeach()
