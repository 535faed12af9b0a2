#include "cli/report/errors.h"

#include "cli/report/csv.h"
#include "cli/report/writers.h"
#include "cli/system/results.h"
#include "cli/system/terminal.h"

#include <errno.h>
#include <string.h>

exit_code fail(const options *chosen, const char *file, const se_error *error) {
    const se_result result = {.status = SE_STATUS_ERROR, .reason = *error};
    put_error(stderr, file, "", error);
    if (chosen->format == FORMAT_CSV) {
        write_csv_header(results, 0);
    }
    if (chosen->format != FORMAT_TEXT) {
        (void)writer_for(chosen->format)(results, &(se_report){.result = &result});
    }
    return EXIT_ERROR;
}

exit_code fail_to_print(void) {
    fprintf(stderr, "slidengine: cannot write the results: %s\n", strerror(errno));
    clearerr(results);
    return EXIT_ERROR;
}

void write_message(FILE *stream, message_kind kind, const char *file, const se_error *message) {
    static const char *const labels[] = {[AN_ERROR] = "",
                                         [A_WARNING] = "warning: ",
                                         [A_NOTE] = "note: ",
                                         [A_REMARK] = "",
                                         [AN_ASSUMPTION] = "note: "};
    flockfile(stream);
    put_error(stream, file, labels[kind], message);
    funlockfile(stream);
}
