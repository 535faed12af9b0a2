/* Reports as the rows of a table, for spreadsheets. */
#ifndef CLI_REPORT_CSV_H
#define CLI_REPORT_CSV_H

#include "formats/commands/options/options.h"

/* The groups of columns that only some questions have. */
enum { CSV_WASTE = 1 << 0, CSV_SOLUTIONS = 1 << 1, CSV_HARDEST = 1 << 2, CSV_STATS = 1 << 3 };

/* Those that the flags call for. */
unsigned csv_groups(const options *chosen);

void write_csv_header(FILE *stream, unsigned groups);

/* The report must have a result. */
bool write_csv_with(FILE *stream, const se_report *report, unsigned groups);

/* The same with no group. */
bool write_csv(FILE *stream, const se_report *report);

#endif
