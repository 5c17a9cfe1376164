target_sources(harness PRIVATE builds.c checkout.c comparison.c contest.c drift.c evidence.c fill.c git.c
                               history.c history_plot.c json.c older_builds.c
                               options.c presentation.c quality.c wording.c)
