/* The report writer for each value of --format. */
#ifndef CLI_REPORT_WRITERS_H
#define CLI_REPORT_WRITERS_H

#include "formats/commands/options/front_end.h"

/* NULL for FORMAT_TEXT; see text.h for that. */
report_writer *writer_for(output_format format);

/* A report as YAML or JSON, for the caller to free. NULL without memory. */
char *write_to_text(const se_report *report, bool is_json);

#endif
