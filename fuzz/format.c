/* Any bytes are refused with a message, or give a pattern that survives being written and read.
 *
 * FUZZED_FORMAT names the reader to steer them to, and FUZZED_OPENING, if defined, the text that
 * does it. The first byte chooses how. */
#include "fuzz.h"

#include "pattern/tree.h"

#include <string.h>
#include <zlib.h>

enum {
    RAW = 1,    /* leave out the format's opening, to try telling formats apart */
    PADDED = 2, /* read it again as part of a long file, where readers take their fast paths */
    PADDING = 1 << 14,
    FEW_CELLS = 5000,
    SHORT_SIDE = 500
};

static const viv_limits LIMITS = {.memory = 1 << 20};

#ifndef FUZZED_OPENING
#define FUZZED_OPENING OPENINGS[format]
static const char *const OPENINGS[VIV_FORMAT_COUNT] = {
    [VIV_FORMAT_RLE] = "x = 1, y = 1",      [VIV_FORMAT_PLAINTEXT] = ".",
    [VIV_FORMAT_LIFE_105] = "#Life 1.05\n", [VIV_FORMAT_LIFE_106] = "#Life 1.06\n",
    [VIV_FORMAT_MACROCELL] = "[M2]\n",      [VIV_FORMAT_APGCODE] = "x",
    [VIV_FORMAT_PNG] = "\x89PNG\r\n\x1a\n",
};
#endif

/* No mutation would get past them. */
static void mend_png_checksums(uint8_t *file, size_t size) {
    for (size_t at = 8; at + 12 <= size;) {
        size_t length = 0;
        for (size_t i = 0; i < 4; i++) {
            length = length << 8 | file[at + i];
        }
        if (length > size - at - 12) {
            return;
        }
        uLong sum = crc32(0, file + at + 4, (uInt)length + 4);
        at += length + 12;
        for (size_t i = 1; i <= 4; i++, sum >>= 8) {
            file[at - i] = (uint8_t)sum;
        }
    }
}

/* Macrocell text is the same for the same cells, however large. NULL if it passes the limits. */
static char *fingerprint(const viv_pattern *pattern, bool with_place, bool with_notes) {
    viv_header header = *viv_pattern_header(pattern);
    viv_rect bounds = with_place ? (viv_rect){0} : viv_pattern_bounds(pattern);
    if (!with_notes) {
        header = (viv_header){.rule = header.rule, .grid = header.grid};
    }
    viv_pattern *plain = NULL;
    char *text = NULL;
    if (viv_pattern_derive(&plain, pattern, -bounds.x, -bounds.y, &header, NULL) == VIV_OK) {
        viv_write_text(plain,
                       &(viv_write_options){.format = VIV_FORMAT_MACROCELL, .limits = LIMITS},
                       &text, NULL, NULL);
    }
    viv_pattern_free(plain);
    return text;
}

static void require_same(const viv_pattern *a, const viv_pattern *b, viv_format format) {
    bool with_place = format != VIV_FORMAT_PLAINTEXT;
    bool with_notes = format == VIV_FORMAT_RLE || format == VIV_FORMAT_MACROCELL;
    char *first = fingerprint(a, with_place, with_notes);
    char *second = fingerprint(b, with_place, with_notes);
    require(first == NULL || second == NULL || strcmp(first, second) == 0, viv_format_name(format));
    free(first);
    free(second);
}

static void round_trip(const viv_pattern *pattern, viv_format format) {
    viv_count population = viv_pattern_population(pattern);
    viv_rect bounds = viv_pattern_extent(pattern);
    bool has_many = population.high > 0 || population.low > FEW_CELLS;
    for (int plane = 1; plane < VIV_MOST_PLANES; plane++) {
        const viv_node *root = viv_pattern_tree(pattern)[plane].root;
        has_many |= root != NULL && root->population > FEW_CELLS;
    }
    bool draws_the_box = format == VIV_FORMAT_PLAINTEXT || format == VIV_FORMAT_PNG;
    if ((format != VIV_FORMAT_MACROCELL && has_many) ||
        (draws_the_box && (bounds.width > SHORT_SIDE || bounds.height > SHORT_SIDE))) {
        return;
    }
    char *text = NULL;
    size_t length = 0;
    viv_write_options options = {.format = format, .limits = LIMITS};
    if (viv_write_text(pattern, &options, &text, &length, NULL) == VIV_OK) {
        viv_pattern *again = NULL;
        viv_error error = {0};
        viv_limits roomy = {.memory = UINT64_C(1) << 30};
        require(viv_read_text(&again, text, length, "output", &roomy, &error) == VIV_OK,
                error.message);
        require_same(pattern, again, format);
        require(viv_read_notice(again) == NULL, "what is written is one whole pattern");
        viv_pattern_free(again);
        free(text);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    viv_format format = VIV_FORMAT_AUTO;
    require(viv_format_parse(FUZZED_FORMAT, &format, NULL) == VIV_OK, FUZZED_FORMAT);
    if (size == 0) {
        return 0;
    }
    const char *opening = data[0] & RAW ? "" : FUZZED_OPENING;
    size_t length = strlen(opening) + size - 1;
    char *file = malloc(length + PADDING + 1);
    memset(mempcpy(stpcpy(file, opening), data + 1, size - 1), '\n', PADDING);
    if (format == VIV_FORMAT_PNG) {
        mend_png_checksums((uint8_t *)file, length);
    }

    viv_pattern *pattern = NULL;
    viv_pattern *padded = NULL;
    viv_error error = {0};
    if (viv_read_text(&pattern, file, length, "input", &LIMITS, &error) != VIV_OK) {
        require(strncmp(error.message, "input:", 6) == 0, "a refusal names the file");
    } else if (!(data[0] & PADDED)) {
        round_trip(pattern, (viv_format)(VIV_FORMAT_RLE + data[0] / 4 % (VIV_FORMAT_COUNT - 1)));
    } else if (viv_read_text(&padded, file, length + PADDING, "input", &LIMITS, NULL) == VIV_OK) {
        require_same(pattern, padded, VIV_FORMAT_LIFE_106);
    }
    viv_pattern_free(padded);
    viv_pattern_free(pattern);
    free(file);
    return 0;
}
