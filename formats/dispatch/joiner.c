#include "formats/dispatch/joiner.h"

#include "core/base/error.h"
#include "formats/common/format.h"

#include <stdlib.h>
#include <string.h>

bool se_format_is_one_document(const se_format *format) {
    return format->opening != NULL;
}

void se_join_text(const se_format *format, FILE *stream, uint64_t before, const char *text,
                  size_t length) {
    if (se_format_is_one_document(format)) {
        fputs(before == 0 ? format->opening : format->separator, stream);
        text += strlen(format->opening);
        length -= strlen(format->opening) + strlen(format->closing);
    }
    (void)fwrite(text, 1, length, stream);
}

bool se_write_joined(const se_format *format, FILE *stream, uint64_t before,
                     const se_report *report, unsigned *lost, se_error *error) {
    char *text = NULL;
    size_t length = 0;
    FILE *alone = open_memstream(&text, &length);
    if (alone == NULL) {
        return se_fail_memory(error);
    }
    const bool is_held = se_write_as(format, alone, report, lost, error);
    const bool has_failed = ferror(alone);
    const bool is_whole =
        (fclose(alone) == 0 && !has_failed && text != NULL) || se_fail_memory(error);
    if (is_held && is_whole) {
        se_join_text(format, stream, before, text, length);
    }
    free(text);
    return is_held && is_whole;
}

void se_end_joined(const se_format *format, FILE *stream, uint64_t count) {
    if (se_format_is_one_document(format) && count > 0) {
        fputs(format->closing, stream);
    }
}
