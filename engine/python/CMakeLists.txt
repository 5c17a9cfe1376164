# The Python package. Under pip (SKBUILD) it holds the whole engine. In any other build it is put
# together in the folder `python`, on the build's own library, if Python's headers are found.
if(SKBUILD)
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
else()
  find_package(Python 3.11 QUIET COMPONENTS Interpreter Development.Module)
  if(NOT Python_FOUND OR WARPEVAL_SANITIZE)
    return()
  endif()
endif()

add_library(warpeval_python MODULE native/arrays.c native/calls.c native/expressions.c
                                   native/fitting.c native/handles.c native/module.c native/trees.c)
target_include_directories(warpeval_python SYSTEM PRIVATE ${Python_INCLUDE_DIRS})
target_compile_definitions(warpeval_python PRIVATE Py_LIMITED_API=0x030b0000)
set_target_properties(warpeval_python PROPERTIES
  PREFIX "" OUTPUT_NAME _native SUFFIX .abi3.so C_VISIBILITY_PRESET hidden)

if(SKBUILD)
  target_link_libraries(warpeval_python PRIVATE warpeval_objects)
  target_link_options(warpeval_python PRIVATE LINKER:--exclude-libs,ALL)
  set_target_properties(warpeval_python PROPERTIES INSTALL_RPATH $ORIGIN)
  install(TARGETS warpeval_python DESTINATION warpeval COMPONENT python)
  # SLEEF goes with it, under the name that the loader asks for.
  file(REAL_PATH ${SLEEF_LIBRARY} sleef)
  if(sleef MATCHES "/(libsleef\\.so\\.[0-9]+)[^/]*$")
    install(FILES ${sleef} DESTINATION warpeval RENAME ${CMAKE_MATCH_1} COMPONENT python)
  endif()
else()
  set(package ${PROJECT_BINARY_DIR}/python/warpeval)
  target_link_libraries(warpeval_python PRIVATE warpeval)
  set_target_properties(warpeval_python PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
  file(MAKE_DIRECTORY ${package})
  file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/warpeval warpeval/*.py)
  foreach(module ${modules})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/warpeval/${module} ${package}/${module} SYMBOLIC)
  endforeach()
endif()
