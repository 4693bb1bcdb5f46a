/* Rectangles of states, and their bit planes. */
#include "base/error.h"
#include "pattern/bits.h"
#include "pattern/states.h"

#include <stdlib.h>
#include <string.h>

static const uint64_t LOW_BITS = UINT64_C(0x0101010101010101);

viv_status viv_states_new(viv_states *states, viv_rect area, viv_error *error) {
    VIV_TRY(viv_check_rect(area, error));
    uint8_t *cells = viv_area_of(area) < (double)(SIZE_MAX / 2)
                         ? calloc((size_t)area.width * (size_t)area.height + 1, 1)
                         : NULL;
    if (cells == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    *states = (viv_states){area, (size_t)area.width, cells};
    return VIV_OK;
}

void viv_states_free(viv_states *states) {
    free(states->cells);
    *states = (viv_states){0};
}

int viv_count_planes(viv_rule rule) {
    unsigned top = viv_code_of_state((unsigned)viv_rule_states(rule) - 1,
                                     viv_rule_marks(rule) != VIV_NO_MARKS);
    return 32 - __builtin_clz(top);
}

void viv_states_clear(viv_states *states) {
    for (int64_t row = 0; row < states->area.height && states->area.width > 0; row++) {
        memset(states->cells + (size_t)row * states->stride, 0, (size_t)states->area.width);
    }
}

void viv_states_blit(viv_states *target, const viv_states *source, viv_rect part,
                     viv_blit_mode mode) {
    for (int64_t y = part.y; y < part.y + part.height; y++) {
        uint8_t *restrict to = viv_state_at(target, part.x, y);
        const uint8_t *restrict from = viv_state_at(source, part.x, y);
        for (int64_t x = 0; x < part.width; x++) {
            uint8_t written = mode == VIV_BLIT_CLEAR ? 0 : from[x];
            to[x] = mode == VIV_BLIT_SET || from[x] != 0 ? written : to[x];
        }
    }
}

static unsigned top_state_of(const viv_states *states) {
    uint8_t top = 0;
    for (int64_t row = 0; row < states->area.height; row++) {
        const uint8_t *cells = states->cells + (size_t)row * states->stride;
        for (int64_t x = 0; x < states->area.width; x++) {
            top = cells[x] > top ? cells[x] : top;
        }
    }
    return top;
}

viv_status viv_check_states_layout(const viv_states *states, viv_error *error) {
    VIV_TRY(viv_check_rect(states->area, error));
    if ((uint64_t)states->stride < (uint64_t)states->area.width) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "the states' stride is less than their width");
    }
    return VIV_OK;
}

viv_status viv_check_states(const viv_states *states, viv_rule rule, viv_error *error) {
    VIV_TRY(viv_check_states_layout(states, error));
    return viv_check_top_state(top_state_of(states), rule, error);
}

void viv_plane_from_states(viv_bitmap *bits, const viv_states *states, viv_rect part, int plane,
                           bool has_marks) {
    /* Without marks, a code's higher bits are those of the state less 1. Bytes vectorise best. */
    const bool is_lowered = !has_marks && plane > 0;
    const uint8_t mask =
        (uint8_t)(has_marks || is_lowered ? 1U << (plane - is_lowered) : UINT8_MAX);
    const uint8_t less = is_lowered;
    for (int64_t y = part.y; y < part.y + part.height; y++) {
        for (int64_t x = part.x; x < part.x + part.width; x += 64) {
            const uint8_t *cells = viv_state_at(states, x, y);
            const int64_t count = viv_min(64, part.x + part.width - x);
            uint8_t flags[64] = {0};
            for (int64_t i = 0; i < count; i++) {
                flags[i] = (cells[i] != 0) & (((uint8_t)(cells[i] - less) & mask) != 0);
            }
            uint64_t word = 0;
            for (int i = 0; i < 64; i += 8) {
                uint64_t eight;
                memcpy(&eight, flags + i, sizeof eight);
                /* The product has the eight bytes' low bits in its top byte. */
                word |= eight * UINT64_C(0x0102040810204080) >> 56 << i;
            }
            viv_bits_copy(viv_bitmap_row(bits, y), x - bits->area.x, &word, 0, count, VIV_BLIT_SET);
        }
    }
}

/* Gives a byte of 0 or 1 for each of the lowest eight bits. */
static uint64_t spread_bits(uint64_t bits) {
    uint64_t picked = (bits & 0xff) * LOW_BITS & UINT64_C(0x8040201008040201);
    return (picked + 0x7f * LOW_BITS) >> 7 & LOW_BITS;
}

void viv_states_add_plane(viv_states *states, const viv_bitmap *bits, viv_rect part, int plane,
                          bool has_marks) {
    const int shift = has_marks || plane == 0 ? plane : plane - 1;
    for (int64_t y = part.y; y < part.y + part.height; y++) {
        for (int64_t x = part.x; x < part.x + part.width; x += 64) {
            const int64_t count = viv_min(64, part.x + part.width - x);
            uint64_t word = 0;
            viv_bits_copy(&word, 0, viv_bitmap_row(bits, y), x - bits->area.x, count, VIV_BLIT_SET);
            if (word == 0) {
                continue;
            }
            uint8_t added[64];
            for (int i = 0; i < 64; i += 8) {
                memcpy(added + i, &(uint64_t){spread_bits(word >> i) << shift}, 8);
            }
            uint8_t *cells = viv_state_at(states, x, y);
            for (int64_t i = 0; i < count; i++) {
                cells[i] = (uint8_t)(cells[i] + added[i]);
            }
        }
    }
}

static viv_status add_plane(viv_builder *builder, const viv_states *states, int plane,
                            bool has_marks, viv_error *error) {
    viv_bitmap bits;
    VIV_TRY(viv_bitmap_new(&bits, states->area, error));
    viv_plane_from_states(&bits, states, states->area, plane, has_marks);
    viv_status status = viv_builder_add_bitmap(builder, &bits, error);
    viv_bitmap_free(&bits);
    return status;
}

viv_status viv_states_builder_add(viv_states_builder *builder, const viv_states *states,
                                  viv_error *error) {
    const bool has_marks = viv_rule_marks(builder->rule) != VIV_NO_MARKS;
    const unsigned top = top_state_of(states);
    builder->top_state = (unsigned)viv_max(builder->top_state, top);
    for (int plane = 0; viv_code_of_state(top, has_marks) >> plane != 0; plane++) {
        VIV_TRY(add_plane(&builder->planes[plane], states, plane, has_marks, error));
    }
    return VIV_OK;
}
