/* Eight cells at a time, as the eight bytes of a word. */
#include "format/dots.h"

#include "base/error.h"

#include <endian.h>
#include <string.h>

#define EACH_BYTE UINT64_C(0x0101010101010101)

/* False unless all 64 characters are dots or the letter `live`. */
static bool gather(const char *text, char live, uint64_t *cells) {
    uint64_t difference = (uint64_t)(live ^ '.');
    int telling_bit = __builtin_ctzll(difference);
    uint64_t faults = 0;
    *cells = 0;
    for (int i = 0; i < 64; i += 8) {
        uint64_t bytes = 0;
        memcpy(&bytes, text + i, sizeof bytes);
        bytes = le64toh(bytes) ^ EACH_BYTE * '.';
        uint64_t alive = bytes >> telling_bit & EACH_BYTE;
        faults |= bytes ^ alive * difference;
        *cells |= alive * UINT64_C(0x0102040810204080) >> 56 << i;
    }
    return faults == 0;
}

/* Takes up to 64 cells, and learns which letter the live ones have. */
static uint64_t take_cells(viv_span *text, char *live, uint64_t *cells) {
    uint64_t count = 64;
    if (viv_span_length(*text) < count || !gather(text->at, *live, cells)) {
        size_t most = viv_span_length(*text) < 64 ? viv_span_length(*text) : 64;
        for (*cells = count = 0; count < most; count++) {
            char letter = text->at[count];
            uint64_t alive = (letter == 'O') | (letter == '*') | (letter == 'o');
            if (!(alive | (letter == '.'))) {
                break;
            }
            *cells |= alive << count;
        }
        *live = (char)(*cells != 0 ? text->at[__builtin_ctzll(*cells)] : *live);
    }
    text->at += count;
    return count;
}

viv_status viv_dots_read_row(viv_reader *reader, int64_t left, const char *format) {
    viv_source *source = &reader->source;
    viv_skip_blanks(&source->text);
    char live = 'O';
    for (uint64_t count = 64; count == 64 && viv_source_fill(source, 64);) {
        uint64_t cells = 0;
        count = take_cells(&source->text, &live, &cells);
        VIV_TRY(viv_pen_draw(&reader->pen, cells, count, reader->error));
    }
    VIV_TRY(viv_pen_descend(&reader->pen, left, 1, reader->error));
    viv_span rest;
    if (!viv_reader_peek_line(reader, &rest)) {
        return VIV_OK;
    }
    return viv_made_of(rest, "") ? viv_reader_pass_line(reader, rest)
                                 : viv_reader_refuse_character(reader, format);
}

void viv_dots_spell(char *text, uint64_t cells, char live) {
    for (int i = 0; i < 64; i += 8) {
        uint64_t own_bit = (cells >> i & 0xff) * EACH_BYTE & UINT64_C(0x8040201008040201);
        uint64_t alive = (own_bit + EACH_BYTE * 0x7f) >> 7 & EACH_BYTE;
        uint64_t bytes = htole64(EACH_BYTE * '.' ^ alive * (uint64_t)(live ^ '.'));
        memcpy(text + i, &bytes, sizeof bytes);
    }
}
