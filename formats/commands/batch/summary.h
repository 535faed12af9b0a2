/* The totals of a batch: its exit code, its counts and its duplicates. */
#ifndef SE_FORMATS_COMMANDS_BATCH_SUMMARY_H
#define SE_FORMATS_COMMANDS_BATCH_SUMMARY_H

#include "formats/commands/input/inputs.h"

/* The outcome of one record. */
typedef struct outcome {
    exit_code code;
    se_status status;
    bool is_refuted;      /* its expect is wrong */
    bool dropped_expect;  /* since --goal named another goal */
    bool lost_moves;      /* it had moves, and its result has none */
    unsigned lost;        /* the SE_PART_ bits that the format of --to had no room for */
    uint64_t fingerprint; /* 0 if duplicates do not matter */
} outcome;

typedef struct occurrence {
    uint64_t fingerprint; /* 0 in a free slot */
    uint32_t file;
    uint32_t line;
} occurrence;

/* Zero-initialise it. */
typedef struct summary {
    exit_code code;
    size_t records;
    size_t by_status[SE_STATUS_EXPLORED + 1];
    size_t refuted;
    size_t duplicates;

    /* The notes already given for the current file, so that each is given once. */
    unsigned noted_losses;
    bool noted_expect;

    occurrence first; /* kept apart, so that one puzzle needs no table */
    occurrence *occurrences;
    size_t occurrence_count;
    size_t most_remembered;
    size_t slots;
} summary;

/* The code that a batch with both would exit with. */
exit_code se_worse_exit_code(exit_code a, exit_code b);

/* Prefetches the hash slot that se_summary_add() will probe. */
void se_summary_prefetch(const summary *self, const outcome *result);

/* Counts the next record, which came from `source->files[file]`, and writes any notes on it. */
void se_summary_add(summary *self, const inputs *source, size_t file, const se_record *record,
                    const outcome *result);

/* Writes one line, if there was more than one record. `valid` is the word for that status. */
void se_summary_show(const summary *self, const inputs *source, const char *valid, FILE *stream);

void se_summary_clear(summary *self);

#endif
