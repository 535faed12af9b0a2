/* Joining puzzles, each written as a file of its own, into one file. For most formats that is only
 * one after another; a pack is one document. */
#ifndef SE_FORMATS_DISPATCH_JOINER_H
#define SE_FORMATS_DISPATCH_JOINER_H

#include <slidengine/formats.h>

/* Whether a file is one document, however many puzzles it holds. */
bool se_format_is_one_document(const se_format *format);

/* Writes a text of se_write_as() after `before` others. Any error is left in the stream. */
void se_join_text(const se_format *format, FILE *stream, uint64_t before, const char *text,
                  size_t length);

/* The same as se_write_as(), after `before` others. */
bool se_write_joined(const se_format *format, FILE *stream, uint64_t before,
                     const se_report *report, unsigned *lost, se_error *error);

/* Ends a file of `count` puzzles. */
void se_end_joined(const se_format *format, FILE *stream, uint64_t count);

#endif
