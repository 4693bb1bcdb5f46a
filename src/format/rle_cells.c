/* The runs of an RLE file.
 *
 * In a dense pattern no branch on a character can be predicted, so most text is taken eight
 * characters at a time without one. Where counts have one digit, a character and the one after it
 * tell what it draws: a letter is one cell, and a digit n is n - 1 cells of the letter that
 * follows. A table holds that for each such pair. Anything else falls back to one run at a time. */
#include "base/error.h"
#include "format/rle.h"

#include <stdlib.h>
#include <string.h>

enum {
    BLOCK = 8,
    /* Each width in the table has this added, so that their sum shows if all pairs were found. */
    KNOWN = 64,
    /* For shorter text, building the table would take longer than it saves. */
    WORTH_A_TABLE = 1 << 14,
    MOST_PATIENCE = 256,
    NOT_A_STATE = -1,

    FIRST_TWO_LETTER_STATE = 25
};

typedef struct viv_rle_pair {
    uint8_t cells, width;
} viv_rle_pair;

/* Old files tell groups of live cells apart with x, y and z. */
static int state_of(char letter) {
    if (letter == 'b' || letter == '.') {
        return 0;
    }
    if (letter == 'o' || (letter >= 'x' && letter <= 'z')) {
        return 1;
    }
    return letter >= 'A' && letter <= 'X' ? letter - 'A' + 1 : NOT_A_STATE;
}

/* States from 25 on take two letters, from pA to yO. */
static int take_state(viv_span *text) {
    const char *at = text->at;
    if (at[0] >= 'p' && at[0] <= 'y' && viv_span_length(*text) > 1 && at[1] >= 'A' &&
        at[1] <= 'X') {
        text->at += 2;
        return FIRST_TWO_LETTER_STATE + 24 * (at[0] - 'p') + at[1] - 'A';
    }
    int state = state_of(at[0]);
    text->at += state != NOT_A_STATE;
    return state;
}

bool viv_rle_is_cells(viv_span line) {
    const char *bang = memchr(line.at, '!', viv_span_length(line));
    viv_span runs = {line.at, bang != NULL ? bang : line.end};
    bool any = false;
    for (viv_skip_blanks(&runs); !viv_span_is_empty(runs); viv_skip_blanks(&runs)) {
        if (viv_is_digit(*runs.at) || *runs.at == '$') {
            any |= *runs.at++ == '$';
        } else if (take_state(&runs) != NOT_A_STATE) {
            any = true;
        } else {
            return false;
        }
    }
    return any;
}

static size_t pair_index(const char *pair) {
    uint16_t index = 0;
    memcpy(&index, pair, sizeof index);
    return index;
}

static viv_rle_pair *make_pairs(void) {
    const char *letters = "bo.A";
    viv_rle_pair *pairs = calloc(UINT16_MAX + 1, sizeof *pairs);
    for (const char *next = "bo.ABCDE123456789$\n "; pairs != NULL && *next != '\0'; next++) {
        pairs[pair_index((char[]){'\n', *next})] = pairs[pair_index((char[]){' ', *next})] =
            (viv_rle_pair){0, KNOWN};
        for (const char *letter = letters; *letter != '\0'; letter++) {
            uint8_t alive = state_of(*letter) & 1;
            pairs[pair_index((char[]){*letter, *next})] = (viv_rle_pair){alive, KNOWN + 1};
            if (*next >= '1' && *next <= '9') {
                int more = *next - '1';
                pairs[pair_index((char[]){*next, *letter})] =
                    (viv_rle_pair){(uint8_t)(alive * viv_low_bits(more)), (uint8_t)(KNOWN + more)};
            }
        }
    }
    return pairs;
}

static viv_status decode_blocks(viv_rle_decoder *decoder) {
    viv_reader *reader = decoder->reader;
    const viv_rle_pair *pairs = decoder->pairs;
    viv_span text = reader->source.text;
    viv_status status = VIV_OK;
    for (; viv_span_length(text) > BLOCK && status == VIV_OK; text.at += BLOCK) {
        uint64_t cells = 0;
        uint64_t width = 0;
        for (int i = 0; i < BLOCK; i++) {
            const viv_rle_pair *pair = &pairs[pair_index(text.at + i)];
            cells |= (uint64_t)pair->cells << width % KNOWN;
            width += pair->width;
        }
        if (width / KNOWN < BLOCK) {
            break;
        }
        status = viv_pen_draw(&reader->pen, cells, width % KNOWN, reader->error);
    }
    reader->source.text = text;
    return status;
}

static viv_status take_digits(viv_rle_decoder *decoder, viv_span *text) {
    const char *at = text->at;
    int64_t count = decoder->count;
    for (; at < text->end && viv_is_digit(*at); at++) {
        if (__builtin_mul_overflow(count, 10, &count) ||
            __builtin_add_overflow(count, *at - '0', &count)) {
            return VIV_FAIL(decoder->reader->error, VIV_ERR_LIMIT,
                            "a run's count overflows the limit of 2^63 - 1");
        }
    }
    text->at = at;
    decoder->count = count;
    decoder->counting = true;
    return VIV_OK;
}

/* As in Golly, a count of 0 is 1. */
static int64_t take_count(viv_rle_decoder *decoder) {
    int64_t count = viv_max(decoder->count, 1);
    decoder->count = 0;
    decoder->counting = false;
    return count;
}

/* Takes a count, a letter or a blank. Leaves the source where it is for anything else. */
static viv_status decode_character(viv_rle_decoder *decoder) {
    viv_reader *reader = decoder->reader;
    viv_span *text = &reader->source.text;
    char first = *text->at;
    if (viv_is_digit(first)) {
        return take_digits(decoder, text);
    }
    int state = take_state(text);
    if (state != NOT_A_STATE) {
        int64_t count = take_count(decoder);
        return state > 1 || reader->later_count > 0
                   ? viv_reader_draw_run(reader, count, (unsigned)state)
                   : viv_pen_run(&reader->pen, count, state, reader->error);
    }
    if (first == '$') {
        text->at++;
        return viv_reader_descend(reader, decoder->left, take_count(decoder));
    }
    text->at += first == '\n' ? 1 : viv_blank_length(*text);
    return VIV_OK;
}

viv_status viv_rle_decode(viv_rle_decoder *decoder) {
    viv_source *source = &decoder->reader->source;
    int64_t patience = BLOCK / 2;
    /* The window must hold a whole block, and the longest character that can start at its end. */
    while (viv_source_fill(source, 2 * (size_t)BLOCK)) {
        /* The table draws only the first plane. */
        bool has_one_plane = decoder->reader->later_count == 0;
        if (decoder->pairs == NULL && viv_span_length(source->text) >= WORTH_A_TABLE &&
            has_one_plane) {
            decoder->pairs = make_pairs();
        }
        const char *start = source->text.at;
        if (decoder->pairs != NULL && has_one_plane && !decoder->counting) {
            VIV_TRY(decode_blocks(decoder));
        }
        /* The slow path gets past what stopped the fast one, and goes further after each
         * failure. */
        patience =
            source->text.at - start > BLOCK ? BLOCK / 2 : viv_min(2 * patience, MOST_PATIENCE);
        for (int64_t i = 0; (i < patience || decoder->counting) && viv_source_fill(source, BLOCK);
             i++) {
            const char *before = source->text.at;
            VIV_TRY(decode_character(decoder));
            if (source->text.at == before) {
                return VIV_OK;
            }
        }
    }
    return VIV_OK;
}

void viv_rle_decoder_free(viv_rle_decoder *decoder) {
    free(decoder->pairs);
}
