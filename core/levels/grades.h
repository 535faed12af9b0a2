/* Lengths that rise evenly. */
#ifndef SE_CORE_LEVELS_GRADES_H
#define SE_CORE_LEVELS_GRADES_H

#include <slidengine/plugin.h>

/* Of place number `place`, from 0, among `count`. With more places than lengths, each length gets
 * an equal share, as near as may be. */
static inline se_distance se_length_at(se_distance shortest, se_distance longest, uint64_t count,
                                       uint64_t place) {
    const uint64_t span = longest - shortest;
    const uint64_t steps = count > 1 ? count - 1 : 1;
    return shortest + (se_distance)(count > span ? place * (span + 1) / count
                                                 : (place * span + steps / 2) / steps);
}

#endif
