target_sources(harness PRIVATE affinity.c csv_field.c failure.c hdf5_id.c installation.c names.c
                               numbers.c output_file.c parallel.c)

# The build tree mirrors an installation, so that the program finds its data files in one way.
file(RELATIVE_PATH data_from_program ${CMAKE_INSTALL_FULL_BINDIR}
     ${CMAKE_INSTALL_FULL_DATADIR}/warpeval)
set_property(SOURCE installation.c TARGET_DIRECTORY harness
             PROPERTY COMPILE_DEFINITIONS DATA_FROM_PROGRAM="${data_from_program}")
set(data ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${data_from_program})
file(MAKE_DIRECTORY ${data}/plots)
foreach(folder plots/scripts configs)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${data}/${folder} SYMBOLIC)
endforeach()
