/* iconv, from the encodings that formats/text/source.c reads to UTF-8. The C library's would add
 * over 100 kB of tables for others to the download. */
#include <errno.h>
#include <iconv.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <utf8proc.h>

typedef struct encoding {
    const char *name;
    size_t unit_bytes;
    bool is_big_endian;
} encoding;

enum { INVALID = -1, LONGEST_UTF8 = 4 };

static int32_t from_windows_1252(uint32_t byte) {
    static const int16_t unlike_latin_1[] = {
        0x20AC, INVALID, 0x201A,  0x0192, 0x201E,  0x2026,  0x2020, 0x2021,  0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152,  INVALID, 0x017D, INVALID, INVALID, 0x2018, 0x2019,  0x201C, 0x201D, 0x2022,
        0x2013, 0x2014,  0x02DC,  0x2122, 0x0161,  0x203A,  0x0153, INVALID, 0x017E, 0x0178};
    return byte >= 0x80 && byte < 0xA0 ? unlike_latin_1[byte - 0x80] : (int32_t)byte;
}

static uint32_t unit_at(const encoding *from, const char *bytes) {
    uint32_t unit = 0;
    for (size_t i = 0; i < from->unit_bytes; i++) {
        unit = unit << 8 | (uint8_t)bytes[from->is_big_endian ? i : from->unit_bytes - 1 - i];
    }
    return unit;
}

/* `left` is a whole number of code units. */
static int32_t read_character(const encoding *from, const char *bytes, size_t left, size_t *used) {
    const uint32_t unit = unit_at(from, bytes);
    *used = from->unit_bytes;
    if (from->unit_bytes == 1) {
        return from_windows_1252(unit);
    }
    if (from->unit_bytes == 2 && left >= 4 && (unit & 0xFC00) == 0xD800) {
        const uint32_t low = unit_at(from, bytes + 2);
        *used = 4;
        return (low & 0xFC00) == 0xDC00
                   ? (int32_t)(0x10000 + ((unit & 0x3FF) << 10 | (low & 0x3FF)))
                   : INVALID;
    }
    return utf8proc_codepoint_valid((int32_t)unit) ? (int32_t)unit : INVALID;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,performance-no-int-to-ptr) */

iconv_t iconv_open(const char *to, const char *from) {
    static const encoding known[] = {{"WINDOWS-1252", 1, false},
                                     {"UTF-16LE", 2, false},
                                     {"UTF-16BE", 2, true},
                                     {"UTF-32LE", 4, false},
                                     {"UTF-32BE", 4, true}};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        if (strcmp(to, "UTF-8") == 0 && strcmp(from, known[i].name) == 0) {
            return (iconv_t)&known[i];
        }
    }
    errno = EINVAL;
    return (iconv_t)-1;
}

size_t iconv(iconv_t from, char **restrict in, size_t *restrict left, char **restrict out,
             size_t *restrict room) {
    while (*left > 0) {
        size_t used = 0;
        const int32_t character = read_character(from, *in, *left, &used);
        if (character == INVALID || *room < LONGEST_UTF8) {
            errno = character == INVALID ? EILSEQ : E2BIG;
            return (size_t)-1;
        }
        const size_t length = (size_t)utf8proc_encode_char(character, (uint8_t *)*out);
        *in += used;
        *left -= used;
        *out += length;
        *room -= length;
    }
    return 0;
}

int iconv_close(iconv_t converter) {
    (void)converter;
    return 0;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name,performance-no-int-to-ptr) */
