target_sources(harness PRIVATE columns.c damage.c derived.c export.c hdf5_file.c journal.c merge.c
                               message.c records.c successor.c tables.c)
