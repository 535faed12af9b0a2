/* Reading the JSON of a request into options. */
#ifndef SE_FORMATS_CALL_REQUEST_H
#define SE_FORMATS_CALL_REQUEST_H

#include "core/base/arena.h"
#include "formats/commands/options/options.h"

/* The name of the request's text in errors. */
#define SE_REQUEST_NAME "<request>"

/* `chosen` and `arena` start zeroed, and the options then point into the arena. */
bool se_read_request(const char *text, se_arena *arena, command_bit *command, options *chosen,
                     se_error *error);

/* An item of `puzzles` by itself, with its number from 1. `arena` starts zeroed. A bad item
 * gets a `refusal`. False without memory. */
bool se_read_item(const char *json, size_t number, se_arena *arena, given_file *file);

#endif
