/* The keys of a puzzle file, and what each may hold. */
#ifndef SE_FORMATS_NATIVE_SCHEMA_KEYS_H
#define SE_FORMATS_NATIVE_SCHEMA_KEYS_H

#include "formats/record/record.h"
#include "formats/record/value.h"

/* Whether the first `length` bytes are a top-level key, in any letter case. */
bool se_is_key(const char *text, size_t length);

/* Fills the record from its document, or sets `stored->error`. */
bool se_read_keys(se_stored_record *stored, const se_value *document);

/* Looks up each key of a map, which may be NULL, and refuses any other. `values` has an entry for
 * each name, and starts as NULL. A null counts as absent. */
bool se_index_keys(const se_value *map, const char *const *names, const se_value **values,
                   se_error *error);

/* Reads a whole number, unless `value` is NULL. `key` names it in the error. */
bool se_read_count(const se_value *value, const char *key, uint32_t *count, se_error *error);

/* Refuses a map whose key `slidengine` names another version. */
bool se_check_version(const se_value *document, se_error *error);

#endif
