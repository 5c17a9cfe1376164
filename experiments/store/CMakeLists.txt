target_sources(harness PRIVATE columns.c derived.c hdf5_file.c journal.c message.c records.c
                               tables.c)
