add_library(warpeval INTERFACE)
target_include_directories(warpeval INTERFACE include)
