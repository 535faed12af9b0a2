/* The one list of formats. Detection, --from, --to, help, the manual page and completion follow it.
 * To add a format, define `const se_format se_NAME_format` in its own file, and name it here. */
#ifndef SE_FORMATS_DISPATCH_TABLE_H
#define SE_FORMATS_DISPATCH_TABLE_H

#include <slidengine/formats.h>

/* In the order in which detection asks them to match; `claims` goes the other way. */
/* clang-format off */
#define SE_FORMATS(FIRST, NEXT, LAST) \
    FIRST(yaml)  \
    NEXT(json)   \
    NEXT(pack)   \
    NEXT(scramble) \
    NEXT(grid)   \
    NEXT(korf)   \
    NEXT(burns)  \
    NEXT(slidy)  \
    NEXT(slidysim) \
    NEXT(tatham) \
    NEXT(rush)   \
    NEXT(trace)  \
    LAST(tws)
/* clang-format on */

/* Their names as one string literal: "a, b or c". */
#define SE_FORMAT_NAMES SE_FORMATS(SE_FIRST_NAME, SE_NEXT_NAME, SE_LAST_NAME)
#define SE_FIRST_NAME(name) #name
#define SE_NEXT_NAME(name) ", " #name
#define SE_LAST_NAME(name) " or " #name

/* Ends with NULL. The first is also the one for a file that matches none. */
extern const se_format *const se_formats[];

#endif
