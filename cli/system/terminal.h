/* Terminal output: escaped text, errors and the progress line. */
#ifndef CLI_SYSTEM_TERMINAL_H
#define CLI_SYSTEM_TERMINAL_H

#include "formats/commands/options/front_end.h"

/* Writes text that may be the user's. Control characters and broken bytes come out as escapes. */
void put_text(FILE *stream, const char *text);

/* The same for the first `length` bytes, which must end at a character boundary. */
void put_bytes(FILE *stream, const char *text, size_t length);

bool locale_is_utf8(void);

/* The columns that put_text() takes for text with no control characters. */
size_t text_width(const char *text);

/* Writes "file:line:column: KINDmessage", leaving out what is unknown. `file` may be NULL. */
void put_error(FILE *stream, const char *file, const char *kind, const se_error *error);

/* Puts the engine's notes on standard error and, if that is a terminal, a progress line. */
se_listener terminal_listener(void);

/* Erases the progress line, if there is one. */
void erase_progress(void);

/* Erases the ^C that a terminal has echoed, if the engine is interrupted. */
void erase_interruption(const se_engine *engine);

#endif
