/* libslidengine: reading puzzle files and move logs, and writing results. */
#ifndef SLIDENGINE_FORMATS_H
#define SLIDENGINE_FORMATS_H

#include <slidengine/engine.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The version of the files that this library writes, and the latest that it reads. */
#define SE_FORMAT_VERSION 1

/* ---- Formats ---- */

typedef struct se_format se_format;

/* "yaml", "json", "grid" and so on, in any letter case. NULL and the error for any other name. */
SE_EXPORT const se_format *se_format_named(const char *name, se_error *error);

SE_EXPORT const char *se_format_name(const se_format *format);

/* What its files' names usually end with, such as ".yaml". */
SE_EXPORT const char *se_format_ending(const se_format *format);

/* Whether one file may hold several puzzles. */
SE_EXPORT bool se_format_holds_many(const se_format *format);

/* ---- Records ---- */

/* Something that a reader assumed. Each is given once for a file. */
typedef struct se_note {
    se_error remark;
    struct se_note *next;
} se_note;

/* One puzzle or log of a file, as text that no plugin has seen yet. To write a puzzle that came
 * from no file, zero one and set what applies: `name`, say, and `expect`. */
typedef struct se_record {
    const char *file;
    se_place place;
    size_t number;   /* in its file, from 1 */
    size_t position; /* the caller's to set: its place in a whole batch */

    const se_error *error; /* NULL if the record could be read; otherwise the rest is partial */
    bool is_foreign;       /* with `error`: nothing in the file looks like any format */
    se_note *notes;

    /* Set if YAML may have cut the board short. The goal's is moot if the goal is a name. */
    const se_error *start_warning;
    const se_error *goal_warning;

    se_draft draft;
    const char *name;
    se_solve_options solve;
    se_expectation expect;
    se_text moves; /* for se_replay_text(); the text is NULL unless this is a log */

    /* Written back as they were read. */
    const struct se_value *written_meta;
    const struct se_value *written_solve;
    void *reserved; /* the library's own; NULL in a record that a program fills */
} se_record;

/* A record with nothing but a `meta`, to write with a game that a program made. Each value is a
 * number or a plain word. NULL without memory. */
SE_EXPORT se_record *se_record_made(const se_setting *meta, size_t count);

/* This and the functions below take only records that this library made. */
SE_EXPORT void se_record_free(se_record *record);

/* The record's game, or NULL and the error. `goal` is NULL, or a name to use instead of the
 * record's goal. If the plugin has SE_SLIDE_NOTATION, this applies the option `moves_blank` to the
 * record's moves, once; those of `fifteen` are reversed as soon as they are read. */
SE_EXPORT se_game *se_record_game(se_engine *engine, se_record *record, const char *goal,
                                  se_error *error);

/* Replays a log. If its moves fail, but solve it in the opposite directions, the reason says so. */
SE_EXPORT void se_record_replay(const se_record *record, const se_game *game, se_result *result);

/* Relabels the record's board, and turns it if need be, so that it has the named goal and the same
 * optimum. The moves turn with it. Returns the new game, or NULL and the error. */
SE_EXPORT se_game *se_record_restate(se_engine *engine, se_record *record, const se_game *game,
                                     const char *goal, se_error *error);

/* Flags of se_record_review(). */
enum {
    SE_REVIEW_AS_ANSWER = 1 << 0 /* the record is being marked, so it should have come with moves */
};

/* Adds to the record's assumptions those that a result of its game shows, in place of any earlier
 * review's. Call it before writing a report. A note that would repeat one is taken off the record.
 * It may make a short search. Returns false without memory. */
SE_EXPORT bool se_record_review(se_record *record, const se_game *game, const se_result *result,
                                unsigned flags);

/* The sentences of `result.assumed`, from 0, and NULL after the last. Each names a reading that the
 * user may not have meant, and what settles it. `record` may be any record, or NULL. */
SE_EXPORT const char *se_record_assumed(const se_record *record, size_t index);

/* ---- Reading ---- */

/* What a file may leave unsaid. Zero means the default for each member. */
typedef struct se_read_options {
    const se_format *format; /* default: the one that the content shows */
    const char *blank;       /* one more way to write an empty cell */
    bool moves_blank;        /* U, D, L and R are the ways that the blank goes, not the tile */
    bool has_goal;           /* the caller names the goal, so none is assumed */
    uint32_t width;          /* of the board, for solutions and scrambles that come without one */
    uint32_t height;
    const void *reserved;
} se_read_options;

typedef struct se_reader se_reader;

/* Reads from `stream`, which stays the caller's. `file` names it in records. `options` may be NULL;
 * its `blank` must outlive the reader. Returns NULL without memory. */
SE_EXPORT se_reader *se_reader_new(FILE *stream, const char *file, const se_read_options *options);
SE_EXPORT void se_reader_free(se_reader *reader);

/* Keeps reading within its share, a half, of a process's memory of so many bytes. A record that
 * needs more comes with an error. Default: no limit. */
SE_EXPORT void se_reader_set_memory(se_reader *reader, size_t bytes);

/* Sets rules over those of each record. They must outlive the reader. se_record_game() drops an
 * `expect` if they change the record's game. */
SE_EXPORT void se_reader_set_rules(se_reader *reader, const se_setting *rules, size_t count);

/* Names the plugin of bare lines in the format `scramble`. The name must outlive the reader.
 * Default, and with NULL: fifteen. */
SE_EXPORT void se_reader_set_plugin(se_reader *reader, const char *name);

/* Has any grid read as `blocks`, by a legend such as "hero=2,wall=1,empty=0,exit=-1". The other
 * roles are `single` and `target`. Call it before the first record. NULL changes nothing, and so
 * does a wrong legend, for which it returns false and the error. */
SE_EXPORT bool se_reader_set_legend(se_reader *reader, const char *legend, se_error *error);

/* For a new reader whose file comes just after that of `previous`, which has given its last record.
 * Returns whether the file begins with scrambles of a definition that `previous` has read, which it
 * then takes over. Call it after the other settings, and before the first record. Since 1.1. */
SE_EXPORT bool se_reader_follow(se_reader *reader, se_reader *previous);

/* Whether the record just given was the last, and only a definition with its goal for a start. Drop
 * that record if the next file's reader follows this one. Since 1.1. */
SE_EXPORT bool se_reader_awaits_scrambles(const se_reader *reader);

/* Gives the next record, or NULL after the last. A broken record, an unreadable stream and a
 * stream with no puzzle each give a record with an error, and so does a pipe that goes on too long
 * without one. A record may outlive its reader. Returns
 * false without memory. */
SE_EXPORT bool se_reader_next(se_reader *reader, se_record **record);

/* The lines of titles, prose and statistics that it has passed over. */
SE_EXPORT size_t se_reader_skipped(const se_reader *reader);

/* Once it has ended, a note on what followed the last record, or NULL. */
SE_EXPORT const se_error *se_reader_last_note(const se_reader *reader);

/* Reads all of a stream as one answer to the game: bare moves, with any comments and headings, or a
 * log in any format. Of the options, which may be NULL, only `blank` and `moves_blank` count. The
 * record has an error if the text cannot be read. Otherwise give it to se_record_replay() with that
 * same game: no moves are incomplete, and a log of another board is illegal, with `step` 0. NULL
 * without memory. Since 1.1. */
SE_EXPORT se_record *se_read_answer(const se_game *game, FILE *stream, const char *file,
                                    const se_read_options *options);

/* ---- Writing ---- */

/* What became of a record. */
typedef struct se_report {
    const se_record *record; /* may be NULL */
    const se_game *game;     /* NULL if the record is no puzzle */
    const se_result *result; /* NULL to write the puzzle alone */
    se_judgement judgement;
    const se_grading *grading; /* may be NULL */
    const void *reserved;
} se_report;

/* The most boards that a report lists under `farthest`. */
enum { SE_MOST_FARTHEST_REPORTED = 20 };

/* Write one YAML document, or one line of JSON. They return false if the stream or memory fails;
 * what stays in the stream's buffer is the caller's to check. */
SE_EXPORT bool se_write_yaml(FILE *stream, const se_report *report);
SE_EXPORT bool se_write_json(FILE *stream, const se_report *report);

/* The parts of a record that a puzzle can do without. */
enum {
    SE_PART_NAME = 1 << 0,
    SE_PART_META = 1 << 1,
    SE_PART_EXPECT = 1 << 2,
    SE_PART_SOLVE = 1 << 3,
    SE_PART_MOVES = 1 << 4
};

/* Writes a report's game, with the moves of its result if it has one, and sets `*lost` to the parts
 * that the format has no room for. If anything else would be lost, it writes nothing and fails.
 * The format `scramble` searches, within the limits of the record's `solve`. */
SE_EXPORT bool se_write_as(const se_format *format, FILE *stream, const se_report *report,
                           unsigned *lost, se_error *error);

/* A hash of a report's puzzle, rules and moves, for finding duplicates. Never 0. */
SE_EXPORT uint64_t se_fingerprint(const se_report *report);

#ifdef __cplusplus
}
#endif

#endif
