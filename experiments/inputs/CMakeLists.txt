find_library(CSV_LIBRARY csv REQUIRED)
target_sources(harness PRIVATE buffer.c csv_layout.c csv_table.c expression_file.c hdf5_table.c
                               parameters.c problem.c records.c table.c text_file.c variables.c)
target_link_libraries(harness PUBLIC ${CSV_LIBRARY})
