if(NOT TARGET warpeval_python)
  return()
endif()

# One wheel is built for all the presets: by the one without CUDA, where it is quickest.
if(NOT CUDAToolkit_FOUND)
  warpeval_test(python.installed
                COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installed.sh ${CMAKE_CURRENT_BINARY_DIR})
else()
  warpeval_test(python.gpu COMMAND env PYTHONPATH=${PROJECT_BINARY_DIR}/python
                ${CMAKE_CURRENT_SOURCE_DIR}/on_card.sh LABELS gpu)
endif()
