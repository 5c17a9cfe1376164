target_sources(harness PRIVATE bridge.c built_in.c child.c entrant.c greeting.c plug_in.c postfix.c)
target_include_directories(harness PUBLIC include)

# The Python module and the peers keep their place relative to configs/, in the build tree too.
set(own_folder ${CMAKE_INSTALL_DATADIR}/warpeval/experiments/entrants)
install(FILES include/warpeval_entrant.h TYPE INCLUDE)
install(DIRECTORY python peers DESTINATION ${own_folder} PATTERN __pycache__ EXCLUDE)
file(RELATIVE_PATH data_from_program ${CMAKE_INSTALL_FULL_BINDIR}
     ${CMAKE_INSTALL_FULL_DATADIR}/warpeval)
set(mirror ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${data_from_program}/experiments/entrants)
file(MAKE_DIRECTORY ${mirror})
foreach(folder python peers)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${mirror}/${folder} SYMBOLIC)
endforeach()
