/* A record_sink that passes its texts on to another, in the order of their puzzles' lengths. It
 * holds only the texts, which take a small part of what their records do. */
#ifndef SE_FORMATS_COMMANDS_BATCH_SORTER_H
#define SE_FORMATS_COMMANDS_BATCH_SORTER_H

#include "core/base/arena.h"
#include "formats/commands/batch/batch.h"
#include "formats/text/buffer.h"

/* The caller zeroes it, and sets the first three members. */
typedef struct text_sorter {
    record_sink *keep;
    void *keeper;
    se_quota quota;

    se_buffer texts;
    struct sorted_text *items;
    size_t count;
    size_t capacity;
    se_arena files;    /* the names */
    size_t unmeasured; /* those with no known length, which come last */
} text_sorter;

/* A record that has failed is passed on at once. */
record_sink se_sorter_keep;

/* Passes the texts on. Equal lengths keep their order. It may make `*code` worse. False, with errno
 * set, if the sink stops it. */
bool se_sorter_flush(text_sorter *self, exit_code *code);

void se_sorter_clear(text_sorter *self);

#endif
