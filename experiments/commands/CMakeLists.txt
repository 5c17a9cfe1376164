add_executable(warpeval_program
  compare.c devices.c eval.c eval_output.c export.c fit.c fit_output.c history.c main.c merge.c
  regress.c report.c run.c show.c task.c task_options.c worker.c)
set_target_properties(warpeval_program PROPERTIES OUTPUT_NAME warpeval)
target_compile_definitions(warpeval_program PRIVATE PROGRAM_VERSION="${PROJECT_VERSION}")
target_link_libraries(warpeval_program PRIVATE harness)
