#include "cli/commands/examine.h"

#include "cli/output/output.h"
#include "cli/output/replace.h"
#include "cli/output/resume_log.h"
#include "cli/report/csv.h"
#include "cli/report/errors.h"
#include "cli/report/text.h"
#include "cli/report/writers.h"
#include "cli/system/results.h"
#include "cli/system/signals.h"
#include "cli/system/terminal.h"
#include "formats/commands/options/filename.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>

typedef struct reporting {
    se_engine *engine;
    const options *chosen;
    const pipeline *steps;
    output log;              /* its stream is NULL unless it is open */
    resume_log *resumed_log; /* in place of `log` */
    bool logs_json;
    bool logs_to_output;           /* in place of the reports */
    atomic_bool log_is_incomplete; /* a record could not be serialised */
} reporting;

static bool write_row(const reporting *self, FILE *stream, const se_report *report) {
    return write_csv_with(stream, report, csv_groups(self->chosen));
}

static bool write_report(const reporting *self, const se_report *report, size_t number,
                         FILE *stream) {
    if (self->logs_to_output) {
        return true;
    }
    if (self->chosen->format == FORMAT_CSV) {
        return write_row(self, stream, report);
    }
    if (self->chosen->format != FORMAT_TEXT) {
        return writer_for(self->chosen->format)(stream, report);
    }
    if (report->result->status == SE_STATUS_ERROR) {
        return true;
    }
    if (!self->steps->in_full) {
        show_in_brief(stream, report);
        return true;
    }
    fputs(number > 0 ? "\n" : "", stream);
    return show_in_full(stream, report, has_flag(self->chosen, FLAG_STEPS));
}

static bool write_log(const reporting *self, const se_report *report, se_record *record,
                      FILE *log) {
    report_writer *write = self->logs_json ? se_write_json : se_write_yaml;
    if (self->resumed_log != NULL) {
        resume_log_add(self->resumed_log, report);
    }
    if (self->chosen->output == NULL || self->resumed_log != NULL) {
        return true;
    }
    if (self->log.is_csv) {
        return write_row(self, log, report);
    }
    return self->steps->log != NULL
               ? self->steps->log(log, write, record, report->game, report->result)
               : write(log, report);
}

static bool write_all(void *context, const se_report *report, se_record *record, size_t number,
                      FILE *const streams[CHANNELS]) {
    reporting *self = context;
    if (write_report(self, report, number, streams[TO_OUTPUT]) &&
        write_log(self, report, record, streams[self->logs_to_output ? TO_OUTPUT : TO_FILE])) {
        return true;
    }
    atomic_store(&self->log_is_incomplete, true);
    return false;
}

static bool keep_in_log(void *context, const se_record *record, outcome *result, const char *text,
                        size_t length) {
    reporting *self = context;
    output_count(&self->log, record, result->status != SE_STATUS_ERROR && length > 0);
    self->log.loses_a_part |= result->lost_moves && self->log.last_file_is_target;
    return fwrite(text, 1, length, self->log.stream) == length;
}

/* Records have already been printed, so this goes to standard error alone. */
static exit_code fail_late(const char *file, const se_error *error) {
    put_error(stderr, file, "", error);
    return EXIT_ERROR;
}

static exit_code close_log(reporting *self, const batch *records, exit_code code) {
    const char *path = self->chosen->output;
    se_error error;
    if (!records->finished) {
        const bool log_failed = self->log.stream != NULL && ferror(self->log.stream);
        complain(&error, "cannot write %s: %s", log_failed ? "it" : "the results", strerror(errno));
        code = fail_late(log_failed ? path : NULL, &error);
        clearerr(results);
    }
    if (self->resumed_log != NULL) {
        return resume_log_close(self->resumed_log, &error) ? code : fail_late(path, &error);
    }
    if (self->log.stream == NULL || !records->finished || atomic_load(&self->log_is_incomplete)) {
        output_abandon(&self->log);
        return code;
    }
    self->log.is_interrupted = se_engine_is_interrupted(self->engine);
    code = output_close(&self->log, code, &error);
    if (error.message[0] != '\0') {
        fail_late(path, &error);
    }
    return code;
}

static bool open_log(reporting *self, inputs *source, se_error *error) {
    const options *chosen = self->chosen;
    const bool is_csv = se_has_csv_extension(chosen->output);
    self->logs_json = se_has_json_extension(chosen->output);
    if (!has_flag(chosen, FLAG_RESUME)) {
        self->log = (output){.path = chosen->output,
                             .chosen = chosen,
                             .source = source,
                             .holds_inputs = self->steps->log == NULL && !is_csv,
                             .is_costly = true,
                             .is_csv = is_csv};
        if (!output_open(&self->log, error)) {
            return false;
        }
        if (is_csv) {
            write_csv_header(self->log.stream, csv_groups(chosen));
        }
        if (self->log.stream == results) {
            output_abandon(&self->log);
            self->logs_to_output = true;
            self->logs_json |= chosen->format == FORMAT_JSON;
        }
        return true;
    }
    if (se_inputs_include(source, chosen->output)) {
        return complain(error, "the output would replace this input; give -o another name");
    }
    /* Release 1.0 wrote YAML under such a name, and that can still be resumed. */
    if (is_csv && status_of(chosen->output).st_size == 0) {
        return complain(error, "--resume needs a log, and CSV holds no boards; name a .yaml file");
    }
    self->resumed_log = resume_log_open(self->engine, chosen, self->logs_json, error);
    source->filter = resume_log_lacks;
    source->filter_context = self->resumed_log;
    return self->resumed_log != NULL;
}

/* A fatal fault ends the log as an interrupt does. A resumed one is on the disk already. */
static void rescue_log(void *context) {
    reporting *self = context;
    se_error error;
    self->log.is_interrupted = true;
    if (self->log.stream != NULL && self->log.added > 0 && !self->log_is_incomplete) {
        (void)output_close(&self->log, EXIT_ERROR, &error);
        if (error.message[0] != '\0') {
            fail_late(self->chosen->output, &error);
        }
    }
}

static bool begin_reports(void *context, const pipeline *steps, batch *records) {
    reporting *self = context;
    const options *chosen = self->chosen;
    se_error error;
    self->steps = steps;
    if (se_names_file(chosen->output) && !open_log(self, records->source, &error)) {
        fail(chosen, chosen->output, &error);
        return false;
    }
    records->keep = self->log.stream != NULL ? keep_in_log : NULL;
    records->rescue = rescue_log;
    records->keeper = self;
    if (chosen->format == FORMAT_CSV && !self->logs_to_output) {
        write_csv_header(results, csv_groups(chosen));
    }
    return true;
}

static exit_code end_reports(void *context, const batch *records, exit_code code) {
    reporting *self = context;
    code = close_log(self, records, code);
    interrupt_on_signal(NULL);
    if (records->finished) {
        const bool is_text = self->chosen->format == FORMAT_TEXT && !self->logs_to_output;
        fputs(is_text && self->steps->in_full && records->counts.records > 1 ? "\n" : "", results);
        se_summary_show(&records->counts, records->source, "valid", is_text ? results : stderr);
    }
    return code;
}

exit_code examine_and_report(examining_command *examine, se_engine *engine, const options *chosen) {
    reporting self = {.engine = engine,
                      .chosen = chosen,
                      .logs_json = chosen->format == FORMAT_JSON,
                      .logs_to_output = se_is_dash(chosen->output)};
    return examine(engine, chosen, &(report_sink){begin_reports, write_all, end_reports, &self});
}
