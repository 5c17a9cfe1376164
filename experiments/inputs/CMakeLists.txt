find_library(CSV_LIBRARY csv REQUIRED)
find_package(ZLIB REQUIRED)
target_sources(harness PRIVATE
  bad_lines.c buffer.c byte_stream.c cells.c csv_layout.c csv_sample.c csv_table.c expression_file.c expression_form.c
  hdf5_table.c language_options.c npy_table.c parameters.c problem.c records.c table.c text_file.c variables.c)
target_link_libraries(harness PUBLIC ${CSV_LIBRARY} ZLIB::ZLIB)
