# A project of its own, which builds against an installed warpeval.
cmake_minimum_required(VERSION 3.25)
project(minimal LANGUAGES C)
find_package(warpeval 0.1 REQUIRED)
add_executable(minimal minimal.c)
target_link_libraries(minimal PRIVATE warpeval::warpeval)
