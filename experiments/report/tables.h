/* The report's tables. One that the study has nothing for has no rows. */
#ifndef REPORT_TABLES_H
#define REPORT_TABLES_H

#include "report/table.h"
#include "report/view.h"

table *make_described_table(const study *from, const view *described);

/* The tables that no description gives. */
typedef table *table_maker(const study *from);
table_maker make_setup_table, make_workload_table, make_problem_table;

#endif
