/* The state of reading one file, and the notes that tell the user what was assumed. */
#ifndef SE_FORMATS_COMMON_STATE_H
#define SE_FORMATS_COMMON_STATE_H

#include "formats/common/format.h"
#include "formats/text/legend.h"
#include "formats/text/source.h"

enum { SE_MOST_NOTES = 16 };

struct se_reader {
    se_source source;
    se_read_options options;
    se_legend legend;
    se_quota quota; /* pays for the source, the scratch space and the record being read */
    char *file;
    const char *plugin;      /* of scrambles that name none; may be NULL */
    const se_setting *rules; /* over each record's own */
    size_t rule_count;
    const se_format *format; /* NULL until it is known */
    void *state;             /* the format's own, zeroed at first */
    bool is_undetected;      /* no format matched, so the file is read as YAML */
    bool has_ended;
    bool awaits_scrambles;
    bool has_marked_blanks;           /* the format has applied the option `blank` to this record */
    size_t count;                     /* of the records given */
    size_t skipped;                   /* lines */
    const char *noted[SE_MOST_NOTES]; /* the format strings of the notes so far */
    se_error last_note;               /* on what follows the last record; empty if there is none */
    const char *commented_goal;       /* the last that a comment named, or NULL */
    const char *commented_reason;
    uint32_t goal_line; /* that named it, and so does not count as skipped */

    /* Scratch space, reused for each record. */
    se_buffer text;
    struct se_word *words;
    size_t word_count;
    size_t word_capacity;
};

/* The bytes that a look-ahead may keep. */
static inline size_t se_most_sampled(const se_reader *reader) {
    const size_t share = reader->quota.limit / 8;
    return share < 16 << 20 ? share : 16 << 20;
}

/* Adds a note to the record, unless the file has had one with this `format`. */
void se_note_once(se_reader *reader, se_stored_record *stored, se_place place, const char *format,
                  ...) SE_PRINTF(4, 5);

/* Sets the record's goal, with a note that gives the reason. A goal named by a comment wins. */
void se_assume_goal(se_reader *reader, se_stored_record *stored, const char *goal,
                    const char *reason);

/* Counts a line that is no part of any puzzle. */
void se_skip_line(se_reader *reader, se_stored_record *stored, uint32_t number);

#endif
