/* libslidengine: a position that can be stepped, with moves and boards as text, for bindings and
 * for searches of one's own. Since 1.1.
 *
 * A position never changes, and any thread may use it. Its engine must outlive it. Those that stem
 * from one se_position_read() share their game, and what is known of its distances. */
#ifndef SLIDENGINE_POSITION_H
#define SLIDENGINE_POSITION_H

#include <slidengine/call.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct se_position se_position;

/* These three give a position that the caller frees, or NULL and the error. */

/* The start of a text's first puzzle, such as a record of se_call(). */
SE_EXPORT se_position *se_position_read(se_engine *engine, const char *text, se_error *error);

/* Where written moves lead, if all are legal. With none, it is a copy. */
SE_EXPORT se_position *se_position_apply(const se_position *position, const char *moves,
                                         se_error *error);

/* What se_position_bytes() and se_position_hash() gave, in any process, for a position that stems
 * from the same text as `relative`. It fails if the plugin now stores positions otherwise. A plugin
 * trusts its positions, so take no bytes from strangers. */
SE_EXPORT se_position *se_position_restore(const se_position *relative, const void *bytes,
                                           size_t size, uint64_t hash, se_error *error);

SE_EXPORT void se_position_free(se_position *position);

/* They last as long as the position. */
SE_EXPORT const void *se_position_bytes(const se_position *position, size_t *size);

SE_EXPORT bool se_position_is_goal(const se_position *position);

/* Positions are equal if they have the same plugin, rules, goal and board, whatever they stem from.
 * Without memory, the first gives 0 and the second false. */
SE_EXPORT uint64_t se_position_hash(const se_position *position);
SE_EXPORT bool se_position_equals(const se_position *one, const se_position *other);

/* These three give a text that the caller passes to free(), or NULL and the error. */

/* The legal moves in the plugin's order, with a space between each two. */
SE_EXPORT char *se_position_moves(const se_position *position, se_error *error);

/* The labels, with a space between cells and a '/' between rows. Where pieces have left the start's
 * drawing, it is enlarged to hold them. */
SE_EXPORT char *se_position_board(const se_position *position, se_error *error);

/* The puzzle that starts here, as JSON. If pieces can leave the drawing, its boards may be padded,
 * and its moves then name cells by their new places. */
SE_EXPORT char *se_position_puzzle(const se_position *position, se_error *error);

/* ---- Heuristics and distances. SE_NEVER means that the goal is out of reach ----
 *
 * Those that take a client may take long. They use it as se_call() does, and return its exit codes.
 * Their one record has a `status`, and a `reason` if that is `error` or `unknown`. */

/* The value of an admissible heuristic: with `name` NULL the plugin's `bound`, which is always
 * ready. False if the one of that name has not been prepared. */
SE_EXPORT bool se_position_estimate(const se_position *position, const char *name,
                                    se_distance *value);

/* Makes one of se_plugin_heuristic() ready, and builds its tables. The status is then `valid`. */
SE_EXPORT int se_position_prepare(const se_position *position, const char *name, se_client *client);

/* The exact distance to the goal, if that takes neither a search nor a wait. */
SE_EXPORT bool se_position_recall(const se_position *position, se_distance *distance);

/* Finds it, within `seconds` unless that is 0. The status is then `unsolvable`, or `solved` with
 * the `distance` and, unless that is 0, a `move` that begins a shortest solution. */
SE_EXPORT int se_position_search(const se_position *position, double seconds, se_client *client);

#ifdef __cplusplus
}
#endif

#endif
