pkg_check_modules(YAML REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1)
target_sources(harness PRIVATE axes.c config.c config_entrants.c config_sets.c data_recipe.c evaluators.c field.c
                               filter.c generator.c random.c ranges.c sampling.c set_source.c
                               sweep.c workload.c yaml_file.c)
target_link_libraries(harness PRIVATE PkgConfig::YAML)
# For the table of operators, the one private header of the engine's that the harness reads.
target_include_directories(harness AFTER PUBLIC ${PROJECT_SOURCE_DIR}/engine)
