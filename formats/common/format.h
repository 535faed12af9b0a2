/* The interface that each format implements. dispatch/table.h lists the formats. */
#ifndef SE_FORMATS_COMMON_FORMAT_H
#define SE_FORMATS_COMMON_FORMAT_H

#include "formats/record/record.h"

/* A line in which spaces, dashes and full-width forms have become ASCII, with no trailing spaces.
 * It is valid until the next one is read. */
typedef struct se_line {
    const char *text;    /* up to any # */
    const char *comment; /* after the #; NULL if there is none */
    uint32_t number;
} se_line;

typedef enum se_match { SE_NO_MATCH, SE_POSSIBLE, SE_CERTAIN } se_match;

/* A line as a row of numbers. */
typedef struct se_sample_row {
    uint32_t cells;         /* 0 for prose */
    bool is_like_board;     /* it seems to be a whole board, not one row */
    bool is_one_row_header; /* it may be the header "1 N" of a single row */
    bool is_plain;          /* it has only numbers, none of which looks like part of a block */
    bool is_square_board;   /* they are each tile once of a board from 3x3 to 8x8 */
} se_sample_row;

enum { SE_SAMPLE_ROWS = 100 };

/* A summary of a file's first non-empty lines. */
typedef struct se_sample {
    se_sample_row rows[SE_SAMPLE_ROWS];
    size_t count;
    size_t wide_rows; /* those with two cells or more */
    bool has_comment;
    const se_format *likely; /* the best match for any one line, or NULL */
} se_sample;

/* Only `name`, `ending`, `read` and `write` are required. */
struct se_format {
    const char *name;
    const char *ending;
    bool holds_many;
    bool holds_wildcards;
    bool holds_solutions;  /* so a command finds one for each puzzle that it writes */
    bool has_empty_fields; /* so trailing tabs are kept */
    bool has_signature;    /* a line that is certainly this format's leaves no other a claim */
    size_t state_size;     /* of the reader's `state` */

    /* Where a file is one document: what `write` puts before and after a puzzle, and what stands
     * for those two between puzzles. */
    const char *opening;
    const char *closing;
    const char *separator;

    /* Detection. The first certain match of a line decides. Failing that, the best match of the
     * whole sample does, and failing that the first possible match of a line. A line of nothing but
     * numbers is left to the sample. */
    se_match (*match_line)(const se_line *line);
    se_match (*match_sample)(const se_sample *sample);

    /* Asked last, from the table's end up, with the format that the lines suggest or NULL: whether
     * the text is this format's all the same. It may read ahead, by up to se_most_sampled() bytes;
     * the source is rewound afterwards. */
    bool (*claims)(se_reader *reader, const se_format *suggested);

    /* Whether the line is a key of this format. Detection skips the indented lines below one. */
    bool (*is_key_line)(const se_line *line);

    /* Called for each comment that se_next_line() passes, and for each line that starts with
     * "goal", except during look-ahead. */
    void (*read_comment)(se_reader *reader, const char *comment);

    /* Fills a record with text, or returns false: with `stored->error` set if the record is broken,
     * and otherwise because there are no more. Every call must consume input. */
    bool (*read)(se_reader *reader, se_stored_record *stored);

    /* As se_reader_follow(), where both readers have this format. */
    bool (*follow)(se_reader *reader, se_reader *previous);

    /* Frees what the reader's `state` holds. */
    void (*clear_state)(se_reader *reader);

    /* Sets `*kept` to the SE_PART_ bits that it wrote. The report has a record
     * and a game. If it fails with an error, it has written nothing. */
    bool (*write)(FILE *stream, const se_report *report, unsigned *kept, se_error *error);
};

#endif
