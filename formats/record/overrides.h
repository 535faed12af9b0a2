/* Rules that a caller sets over a file's. */
#ifndef SE_FORMATS_RECORD_OVERRIDES_H
#define SE_FORMATS_RECORD_OVERRIDES_H

#include "formats/record/record.h"

/* Puts copies of the rules into the draft, in place of any of their names. An entry of a map keeps
 * its place in the order, and a new one comes last. */
bool se_record_override_rules(se_stored_record *stored, const se_setting *rules, size_t count);

/* Drops the record's `expect` if the overrides have made the game's rules differ from the file's.
 */
void se_record_check_expect(se_stored_record *stored, const se_game *game);

#endif
