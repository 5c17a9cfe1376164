/* The report's tables and its headline numbers. */
#ifndef REPORT_TABLES_H
#define REPORT_TABLES_H

#include "report/study.h"
#include "report/table.h"

/* A list of tables, which it frees. Those that the study has nothing for have no rows. */
GPtrArray *make_tables(const study *from);

table *make_setup_table(const study *from);
table *make_workload_table(const study *from);

/* LaTeX definitions. Every macro is always defined; one without a value prints "??". */
char *make_macros(const study *from);

#endif
