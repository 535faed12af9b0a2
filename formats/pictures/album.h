/* One picture of a whole collection. It is built a puzzle at a time, so only one game need be open.
 */
#ifndef SE_FORMATS_PICTURES_ALBUM_H
#define SE_FORMATS_PICTURES_ALBUM_H

#include "formats/pictures/scene.h"

typedef enum se_album_kind {
    SE_CONTACT_SHEET, /* the starts in a grid, with captions */
    SE_BARE_SHEET,    /* the starts alone, in equal squares that fill it */
    SE_BOOKLET        /* pages of puzzles, and then of their solutions */
} se_album_kind;

typedef struct se_album {
    se_scene *scene;
    se_album_kind kind;
    size_t count;
    size_t columns;
    size_t cells; /* of the boards so far */
    size_t pages;
    struct se_answer *answers;
} se_album;

/* Free its scene either way. */
bool se_album_begin(se_album *self, se_album_kind kind, const char *title, size_t count,
                    se_error *error);

/* Draws the puzzle with this index, which must be above those before. One that is never added
 * leaves its place empty. A booklet takes the solution from the report's result. */
bool se_album_add(se_album *self, size_t index, const se_report *report, se_error *error);

bool se_album_end(se_album *self, se_error *error);

#endif
