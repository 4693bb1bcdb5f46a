#include "engine/planes/transfer.h"

#include "base/error.h"
#include "pattern/bits.h"
#include "pattern/states.h"

#include <stdlib.h>
#include <string.h>

typedef uint8_t sixteen_bytes __attribute__((vector_size(16)));
typedef uint64_t two_words __attribute__((vector_size(16)));

static const uint64_t LOW_BITS = UINT64_C(0x0101010101010101);

/* All planes lie in one allocation, which is left in `words`. */
static viv_status new_planes(const viv_encoding *encoding, viv_rect area, viv_plane_bitmaps *cells,
                             uint64_t **words, viv_error *error) {
    const size_t stride = (size_t)viv_divide_up(area.width, 64);
    const size_t count = stride * (size_t)area.height;
    *words = calloc(count, (size_t)encoding->planes * sizeof **words);
    if (*words == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    for (int plane = 0; plane < encoding->planes; plane++) {
        cells->planes[plane] = (viv_bitmap){area, stride, *words + (size_t)plane * count};
    }
    return VIV_OK;
}

/* Adds the weight to the byte of each bit that is set. */
static inline void add_weight(sixteen_bytes sums[4], uint64_t word, uint8_t weight) {
    const sixteen_bytes own_bit = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++, word >>= 16) {
        two_words copies = {(word & 0xff) * LOW_BITS, (word >> 8 & 0xff) * LOW_BITS};
        sums[i] += (sixteen_bytes)(((sixteen_bytes)copies & own_bit) == own_bit) & weight;
    }
}

void viv_decode_planes(const viv_encoding *encoding, const viv_plane_bitmaps *cells,
                       const viv_states *states) {
    const viv_rect area = cells->planes[0].area;
    const int planes = encoding->planes;
    uint8_t weights[VIV_MOST_ENGINE_PLANES];
    for (int plane = 0; plane < planes; plane++) {
        weights[plane] = viv_plane_weight(encoding, plane);
    }
    for (int64_t row = 0; row < area.height; row++) {
        size_t at = (size_t)row * cells->planes[0].stride;
        uint8_t *to = viv_state_at(states, area.x, area.y + row);
        for (int64_t x = 0; x < area.width; x += 64, at++) {
            sixteen_bytes sums[4] = {{0}};
            for (int plane = 0; plane < planes; plane++) {
                if (cells->planes[plane].words[at] != 0) {
                    add_weight(sums, cells->planes[plane].words[at], weights[plane]);
                }
            }
            if (x + 64 <= area.width) {
                memcpy(to + x, sums, sizeof sums);
            } else {
                memcpy(to + x, sums, (size_t)(area.width - x));
            }
        }
    }
}

/* Gives one bit of each of `count` bytes, which is rounded up to eights. */
static uint64_t gather_bits(const uint8_t *bytes, int64_t count, int bit) {
    uint64_t word = 0;
    for (int i = 0; i < count; i += 8) {
        uint64_t eight;
        memcpy(&eight, bytes + i, sizeof eight);
        /* The product has the eight bytes' low bits in its top byte. */
        word |= (eight >> bit & LOW_BITS) * UINT64_C(0x0102040810204080) >> 56 << i;
    }
    return word;
}

/* Sets word `at` of each plane from up to 64 states, and returns the planes that got any cells. */
static unsigned encode_word(const uint16_t *codes, const uint8_t *states, int64_t count,
                            viv_plane_bitmaps *cells, size_t at) {
    uint8_t halves[2][64] = {{0}};
    if (memcmp(states, halves[0], (size_t)count) == 0) {
        return 0;
    }
    unsigned filled = 0;
    for (int64_t i = 0; i < count; i++) {
        const unsigned code = codes[states[i]];
        halves[0][i] = (uint8_t)code;
        halves[1][i] = (uint8_t)(code >> 8);
        filled |= code;
    }
    for (unsigned left = filled; left != 0; left &= left - 1) {
        const int plane = __builtin_ctz(left);
        cells->planes[plane].words[at] = gather_bits(halves[plane / 8], count, plane % 8);
    }
    return filled;
}

static void encode(const viv_encoding *encoding, const viv_states *states,
                   viv_plane_bitmaps *cells) {
    const viv_rect area = cells->planes[0].area;
    uint16_t codes[256];
    for (int state = 0; state < encoding->states; state++) {
        codes[state] = (uint16_t)viv_encode_state(encoding, (unsigned)state);
    }
    unsigned filled = 1U << encoding->occupied;
    size_t at = 0;
    for (int64_t y = area.y; y < area.y + area.height; y++) {
        for (int64_t x = 0; x < area.width; x += 64) {
            filled |= encode_word(codes, viv_state_at(states, area.x + x, y),
                                  viv_min(64, area.width - x), cells, at++);
        }
    }
    for (int plane = 0; plane < encoding->planes; plane++) {
        if (!viv_has_plane(filled, plane)) {
            cells->planes[plane].words = NULL;
        }
    }
}

viv_status viv_read_through_planes(const viv_encoding *encoding, viv_planes_reader *read,
                                   void *engine, const viv_states *states, viv_rect part,
                                   viv_error *error) {
    viv_plane_bitmaps cells = {0};
    uint64_t *words = NULL;
    VIV_TRY(new_planes(encoding, part, &cells, &words, error));
    viv_status status = read(engine, &cells, error);
    viv_decode_planes(encoding, &cells, states);
    free(words);
    return status;
}

viv_status viv_blit_through_planes(const viv_encoding *encoding, viv_planes_writer *write,
                                   void *engine, const viv_states *states, viv_rect part,
                                   viv_blit_mode mode, viv_error *error) {
    viv_plane_bitmaps cells = {0};
    uint64_t *words = NULL;
    VIV_TRY(new_planes(encoding, part, &cells, &words, error));
    encode(encoding, states, &cells);
    viv_status status = write(engine, &cells, part, mode, error);
    free(words);
    return status;
}
