/* A round of the streams, compiled for each instruction set. stream.h has the layout.
 *
 * After every second generation the ring is put back, by keeping only the changes inside the area.
 * A change in the guard, which is the area's outer two cells, is an overflow. Where a band is cut
 * out of something larger it has no guard, and the block's depth along the cut is thrown away. */
#include "search/settle/stream.h"

#include "engine/window.h"

#include <string.h>

/* These are the planes of a stream. A mask for the top or bottom is for two rows of a lane. */
enum {
    EVEN = 0,
    ODD = EVEN + VIV_BLOCK,
    CHANGES = ODD + VIV_BLOCK, /* from two generations before the end of the round */
    ANY_CHANGES = CHANGES + VIV_BLOCK,
    INSIDE_TOP,
    INSIDE,
    INSIDE_BOTTOM,
    GUARD_TOP,
    GUARD_SIDES,
    GUARD_BOTTOM,
    OVERFLOW
};
_Static_assert(OVERFLOW + 1 == VIV_STREAM_PLANES, "a stream has each of these planes");

enum {
    FIRST_WORD = 8, /* the lane before the first can be read */
    PLANE_BYTES = 8 * VIV_STREAM_WORDS,
    STRIP_WORDS = (VIV_BLOCK + 1) * VIV_PLANE_WORDS,
    /* Changes with this many still columns between them can have areas of their own. */
    PARTING_COLUMNS = 2 * VIV_LIKELY_MARGIN
};

#if VIV_LANES == 1
typedef uint32_t half_word;
#define CONVERT(word, type) ((type)(word))
#else
typedef uint32_t half_word __attribute__((vector_size(4 * VIV_LANES)));
#define CONVERT(word, type) __builtin_convertvector(word, type)
#endif

/* A place is a lane's address in the first plane. `narrow` is a constant wherever it is passed. */
VIV_FN ptrdiff_t lane_bytes(bool narrow) {
    return narrow ? 4 : 8;
}

VIV_FN char *place_of(const viv_streams *streams, int lane, bool narrow) {
    const viv_stream *stream = narrow ? &streams->narrow : &streams->wide;
    return (char *)stream->planes + sizeof(uint64_t) * FIRST_WORD + lane * lane_bytes(narrow);
}

VIV_FN viv_word load(const char *place, ptrdiff_t plane) {
    viv_word word;
    memcpy(&word, place + plane * PLANE_BYTES, sizeof word);
    return word;
}

VIV_FN void store(char *place, ptrdiff_t plane, viv_word word) {
    memcpy(place + plane * PLANE_BYTES, &word, sizeof word);
}

/* These two move VIV_LANES lanes of either width. */
VIV_FN viv_word load_lanes(const char *place, ptrdiff_t plane, bool narrow) {
    if (!narrow) {
        return load(place, plane);
    }
    half_word half;
    memcpy(&half, place + plane * PLANE_BYTES, sizeof half);
#if VIV_LANES == 8 /* GCC would convert each half of it apart */
    return (viv_word)_mm512_maskz_cvtepu32_epi64(0xff, (__m256i)half);
#elif VIV_LANES == 4
    return (viv_word)_mm256_cvtepu32_epi64((__m128i)half);
#else
    return CONVERT(half, viv_word);
#endif
}

VIV_FN void store_lanes(char *place, ptrdiff_t plane, viv_word word, bool narrow) {
    if (narrow) {
        half_word half = CONVERT(word, half_word);
        memcpy(place + plane * PLANE_BYTES, &half, sizeof half);
    } else {
        store(place, plane, word);
    }
}

VIV_FN uint64_t read_lane(const char *place, ptrdiff_t plane, bool narrow) {
    uint64_t bits = 0;
    memcpy(&bits, place + plane * PLANE_BYTES, (size_t)lane_bytes(narrow));
    return bits;
}

VIV_FN void write_lane(char *place, ptrdiff_t plane, uint64_t bits, bool narrow) {
    memcpy(place + plane * PLANE_BYTES, &bits, (size_t)lane_bytes(narrow));
}

/* Gives the offset in a strip of the field of the word that holds a row. */
VIV_FN size_t row_offset(unsigned y) {
    return y % VIV_BLOCK * VIV_PLANE_WORDS + y / VIV_BLOCK;
}

VIV_FN uint64_t columns_between(int left, int right) {
    return (UINT64_C(1) << right) - (UINT64_C(1) << left);
}

typedef struct cuts {
    bool left, right, top;
} cuts;

/* `extent` has the ring, and what is thrown away along the cuts. */
VIV_FN void add_band(viv_streams *streams, const viv_field *field, viv_box extent, cuts cut,
                     bool narrow) {
    viv_stream *stream = narrow ? &streams->narrow : &streams->wide;
    int width = extent.right - extent.left;
    int lanes = (int)((unsigned)(extent.bottom - extent.top) / VIV_BLOCK);
    uint64_t inside = columns_between(VIV_RING, width - VIV_RING);
    uint64_t decided = columns_between(cut.left ? VIV_BLOCK : VIV_RING,
                                       width - (cut.right ? VIV_BLOCK : VIV_RING));
    uint64_t sides = decided & ~columns_between(2 * VIV_RING, width - 2 * VIV_RING);
    const uint64_t both_halves = narrow ? UINT64_C(0x100000001) : 1;
    const uint64_t *strip = (const uint64_t *)field->words[(unsigned)extent.left / 64];
    unsigned shift = (unsigned)extent.left % 64;
    char *first = place_of(streams, stream->lanes, narrow);
    for (int lane = 0; lane < lanes; lane += VIV_LANES) {
        char *place = first + lane * lane_bytes(narrow);
#pragma GCC unroll 8
        for (int plane = 0; plane < VIV_BLOCK; plane++) {
            const uint64_t *from = strip + row_offset((unsigned)(extent.top + plane)) + lane;
            store_lanes(place, EVEN + plane,
                        viv_load(from) >> shift | viv_load(from + STRIP_WORDS) << 1 << (63 - shift),
                        narrow);
        }
#pragma GCC unroll 3
        for (int row = 0; row < 3; row++) {
            store(place, INSIDE_TOP + row, viv_broadcast(inside * both_halves));
            store(place, GUARD_TOP + row, viv_broadcast(sides * both_halves));
        }
    }
    char *last = first + (lanes - 1) * lane_bytes(narrow);
    write_lane(first, INSIDE_TOP, 0, narrow);
    write_lane(first, GUARD_TOP, cut.top ? 0 : decided, narrow);
    write_lane(last, INSIDE_BOTTOM, 0, narrow);
    write_lane(last, GUARD_BOTTOM, decided, narrow);
    streams->bands[streams->band_count++] = (viv_band){extent.left,
                                                       extent.top + VIV_BLOCK * cut.top,
                                                       stream->lanes + cut.top,
                                                       lanes - cut.top,
                                                       decided,
                                                       narrow};
    stream->lanes += lanes;
}

static void add(viv_streams *streams, const viv_field *field, const viv_activity *activity) {
    for (size_t i = 0; i < activity->count; i++) {
        viv_box area = activity->regions[i].area;
        cuts cut = {.left = area.left == activity->fold.left,
                    .top = area.top == activity->fold.top};
        viv_box extent = {area.left - (cut.left ? VIV_BLOCK : VIV_RING),
                          area.top - (cut.top ? VIV_BLOCK : VIV_RING), 0, area.bottom + VIV_RING};
        do {
            cut.right = area.right + VIV_RING - extent.left > 64;
            extent.right = cut.right ? extent.left + 64 : area.right + VIV_RING;
            if (extent.right - extent.left <= 32) {
                add_band(streams, field, extent, cut, true);
            } else {
                add_band(streams, field, extent, cut, false);
            }
            extent.left += VIV_CORE_SIDE;
            cut.left = true;
        } while (cut.right);
    }
}

/* Steps a word of each of the eight planes from `from` on. They are left in cells[1] to cells[8].
 */
VIV_FN void next_generation(const char *place, int from, ptrdiff_t lane, const viv_loop *loop,
                            viv_word *scratch, viv_word cells[VIV_BLOCK + 2]) {
    cells[0] = load(place - lane, from + VIV_BLOCK - 1);
#pragma GCC unroll 8
    for (int plane = 0; plane < VIV_BLOCK; plane++) {
        cells[1 + plane] = load(place, from + plane);
    }
    cells[1 + VIV_BLOCK] = load(place + lane, from);
    if (scratch != NULL) {
        viv_loop_run(loop, cells + 1, 0, VIV_BLOCK / 2, scratch);
        return;
    }
    viv_sum above = viv_sum_along(cells[0]);
    viv_sum first = viv_sum_along(cells[1]);
#pragma GCC unroll 4
    for (int i = 1; i < VIV_BLOCK; i += 2) {
        viv_sum second = viv_sum_along(cells[i + 1]);
        viv_sum below = viv_sum_along(cells[i + 2]);
        viv_two_words next = viv_life_two(above, first, second, below, cells[i], cells[i + 1]);
        cells[i] = next.first;
        cells[i + 1] = next.second;
        above = second;
        first = below;
    }
}

/* Keeps the changes inside the areas, and gives those in their guards. */
VIV_FN viv_word keep_changes(char *place, const viv_word *next, bool is_last) {
    viv_word any = {0};
    viv_word guarded = {0};
#pragma GCC unroll 4
    for (int plane = 0; plane < VIV_BLOCK; plane += 2) {
        viv_word inside = load(place, plane == 0   ? INSIDE_TOP
                                      : plane == 6 ? INSIDE_BOTTOM
                                                   : INSIDE);
        viv_word pair = {0};
#pragma GCC unroll 2
        for (int i = plane; i < plane + 2; i++) {
            viv_word before = load(place, EVEN + i);
            viv_word changes = (next[i] ^ before) & inside;
            store(place, EVEN + i, before ^ changes);
            if (is_last) {
                store(place, CHANGES + i, changes);
            }
            pair |= changes;
        }
        any |= pair;
        guarded |= pair & load(place, plane == 2   ? GUARD_TOP
                                      : plane == 4 ? GUARD_BOTTOM
                                                   : GUARD_SIDES);
    }
    if (is_last) {
        store(place, ANY_CHANGES, any);
    }
    return guarded;
}

/* `scratch` is NULL for B3/S23. */
VIV_FN void step_stream(viv_streams *streams, bool narrow, viv_word *scratch) {
    viv_stream *stream = narrow ? &streams->narrow : &streams->wide;
    const viv_loop *loop = streams->loop;
    const ptrdiff_t lane = lane_bytes(narrow);
    char *first = place_of(streams, 0, narrow);
    char *end = first + stream->lanes * lane;
    const viv_word none = {0};
    viv_word cells[VIV_BLOCK + 2];
    viv_word overflow = {0};
    for (int row = 0; row < 3; row++) {
        store(end, INSIDE_TOP + row, none);
    }
    for (int done = 0;; done += 2) {
        for (char *place = first; place < end; place += sizeof(viv_word)) {
            next_generation(place, EVEN, lane, loop, scratch, cells);
#pragma GCC unroll 8
            for (int plane = 0; plane < VIV_BLOCK; plane++) {
                store(place, ODD + plane, cells[1 + plane]);
            }
        }
        if (done + 2 == VIV_ROUND) {
            break;
        }
        for (char *place = first; place < end; place += sizeof(viv_word)) {
            next_generation(place, ODD, lane, loop, scratch, cells);
            viv_word guarded = keep_changes(place, cells + 1, false);
            store(place, OVERFLOW, done == 0 ? guarded : guarded | load(place, OVERFLOW));
            overflow |= guarded;
        }
    }
    for (char *place = first; place < end; place += sizeof(viv_word)) {
        next_generation(place, ODD, lane, loop, scratch, cells);
        keep_changes(place, cells + 1, true);
    }
    stream->has_overflow = viv_or_lanes(overflow) != 0;
}

static void step(viv_streams *streams) {
    viv_word scratch[VIV_SCRATCH_WORDS];
    for (int narrow = 0; narrow < 2; narrow++) {
        if (streams->loop == NULL) {
            step_stream(streams, narrow, NULL);
        } else {
            step_stream(streams, narrow, scratch);
        }
    }
}

static bool has_overflowed(const viv_streams *streams, size_t first, size_t end) {
    uint64_t overflow = 0;
    for (const viv_band *band = streams->bands + first; band < streams->bands + end; band++) {
        bool narrow = band->is_narrow;
        if ((narrow ? &streams->narrow : &streams->wide)->has_overflow) {
            for (int lane = band->first_lane; lane < band->first_lane + band->lanes; lane++) {
                overflow |=
                    read_lane(place_of(streams, lane, narrow), OVERFLOW, false) & band->columns;
            }
        }
    }
    return overflow != 0;
}

VIV_FN void write_band(const viv_streams *streams, const viv_band *band, viv_field *field,
                       bool narrow) {
    static const uint64_t ONES_THEN_ZEROS[16] = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX,
                                                 UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    uint64_t *strip = (uint64_t *)field->words[(unsigned)band->x / 64];
    const unsigned shift = (unsigned)band->x % 64;
    const int lanes = band->lanes;
    const int y = band->y;
    const uint64_t columns = band->columns;
    const char *place = place_of(streams, band->first_lane, narrow);
    for (int lane = 0; lane < lanes; lane += VIV_LANES, place += VIV_LANES * lane_bytes(narrow)) {
        viv_word middle = viv_load(ONES_THEN_ZEROS + 8 - viv_min(lanes - lane, 8)) & columns;
        viv_word top = middle & load_lanes(place, INSIDE_TOP, narrow);
        viv_word bottom = middle & load_lanes(place, INSIDE_BOTTOM, narrow);
#pragma GCC unroll 8
        for (int plane = 0; plane < VIV_BLOCK; plane++) {
            viv_word mask = plane < VIV_RING ? top : plane < VIV_BLOCK - VIV_RING ? middle : bottom;
            viv_word cells = load_lanes(place, EVEN + plane, narrow);
            uint64_t *left = strip + row_offset((unsigned)(y + plane)) + lane;
            uint64_t *right = left + STRIP_WORDS;
            viv_store(left, viv_select(mask << shift, cells << shift, viv_load(left)));
            viv_store(right, viv_select(mask >> 1 >> (63 - shift), cells >> (-shift & 63),
                                        viv_load(right)));
        }
    }
}

/* Gives a bit for each row of a lane that has changes in the columns. */
VIV_FN unsigned changed_rows(const char *place, uint64_t columns) {
    unsigned rows = 0;
#pragma GCC unroll 8
    for (int plane = VIV_BLOCK - 1; plane >= 0; plane--) {
        rows = 2 * rows + ((read_lane(place, CHANGES + plane, false) & columns) != 0);
    }
    return rows;
}

/* Gives the lowest run of set bits. */
VIV_FN uint64_t first_run(uint64_t bits) {
    return bits & ~(bits + (bits & -bits));
}

/* Adds the boxes of the changes in these columns of up to 64 lanes. They are cut apart wherever a
 * lane, or enough columns, have none. A narrow lane is read with the next one above it. */
static void add_changes(const char *first, ptrdiff_t step, int count, uint64_t columns, int x,
                        int y, viv_activity *activity) {
    uint64_t changed = 0;
    uint64_t lanes = 0;
    uint64_t hash = (uint64_t)x << 32 | (uint64_t)y;
    for (int lane = count - 1; lane >= 0; lane--) {
        uint64_t changes = read_lane(first + lane * step, ANY_CHANGES, false) & columns;
        changed |= changes;
        lanes = 2 * lanes + (changes != 0);
        hash = 33 * hash + changes;
    }
    if (changed == 0) {
        return;
    }
    int top = __builtin_ctzll(lanes);
    int bottom = 63 - __builtin_clzll(lanes);
    uint64_t near = changed | changed << 1;
    near |= near << 2;
    near |= near << 4;
    near |= near << (PARTING_COLUMNS - 8);
    uint64_t left_part = changed & first_run(near);
    if (first_run(lanes) != lanes) {
        int end = 64 - __builtin_clzll(first_run(lanes));
        add_changes(first + top * step, step, end - top, changed, x, y + VIV_BLOCK * top, activity);
        add_changes(first + end * step, step, bottom + 1 - end, changed, x, y + VIV_BLOCK * end,
                    activity);
    } else if (left_part != changed) {
        add_changes(first, step, count, left_part, x, y, activity);
        add_changes(first, step, count, changed & ~left_part, x, y, activity);
    } else {
        int first_row = __builtin_ctz(changed_rows(first + top * step, changed));
        int end_row = 32 - __builtin_clz(changed_rows(first + bottom * step, changed));
        viv_activity_add(activity,
                         (viv_box){x + __builtin_ctzll(changed), y + VIV_BLOCK * top + first_row,
                                   x + 64 - __builtin_clzll(changed),
                                   y + VIV_BLOCK * bottom + end_row});
        activity->signature += (hash ^ hash >> 29) * UINT64_C(0x9e3779b97f4a7c15);
    }
}

static void take(const viv_streams *streams, size_t first, size_t end, viv_field *field,
                 viv_activity *activity) {
    for (const viv_band *band = streams->bands + first; band < streams->bands + end; band++) {
        if (band->is_narrow) {
            write_band(streams, band, field, true);
        } else {
            write_band(streams, band, field, false);
        }
        for (int lane = 0; lane < band->lanes; lane += 64) {
            add_changes(place_of(streams, band->first_lane + lane, band->is_narrow),
                        lane_bytes(band->is_narrow), (int)viv_min(band->lanes - lane, 64),
                        band->columns, band->x, band->y + VIV_BLOCK * lane, activity);
        }
    }
}

const viv_stream_kernel VIV_FOR_THIS_CPU(viv_stream_kernel) = {add, step, has_overflowed, take};
