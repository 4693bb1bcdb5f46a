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

/* A place is a lane's address in the first plane. */
VIV_FN ptrdiff_t lane_bytes(bool narrow) {
    return 8 >> narrow;
}

VIV_FN char *place_of(const viv_stream_pair *streams, int lane, bool narrow) {
    const viv_stream *stream = &streams->by_width[narrow];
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

/* The words in a strip of the field from row 0 to each of the rows of two blocks. */
#define ROWS_OF_BLOCK(block)                                                                       \
    (block), (block) + VIV_PLANE_WORDS, (block) + 2 * VIV_PLANE_WORDS,                             \
        (block) + 3 * VIV_PLANE_WORDS, (block) + 4 * VIV_PLANE_WORDS,                              \
        (block) + 5 * VIV_PLANE_WORDS, (block) + 6 * VIV_PLANE_WORDS,                              \
        (block) + 7 * VIV_PLANE_WORDS
static const uint32_t ROW_OFFSETS[2 * VIV_BLOCK] = {ROWS_OF_BLOCK(0), ROWS_OF_BLOCK(1)};

/* Gives the first word of the block that holds a cell. */
VIV_FN uint64_t *block_at(const viv_field *field, int x, int y) {
    return (uint64_t *)field->words[(unsigned)x / 64] + (unsigned)y / VIV_BLOCK;
}

VIV_FN uint64_t columns_between(int left, int right) {
    return (UINT64_C(1) << right) - (UINT64_C(1) << left);
}

static void add(viv_stream_pair *streams, int soup, viv_field *field,
                const viv_activity *activity) {
    for (size_t i = 0; i < activity->count; i++) {
        viv_field_box area = activity->regions[i].area;
        bool is_cut_at_top = area.top == activity->fold.top;
        int y = area.top - (is_cut_at_top ? 0 : VIV_RING);
        int lanes = (int)((unsigned)(area.bottom + VIV_RING - y) / VIV_BLOCK);
        int before = area.left == activity->fold.left ? VIV_BLOCK : VIV_RING;
        for (int x = area.left - before;; x += VIV_CORE_SIDE, before = VIV_BLOCK) {
            int rest = area.right + VIV_RING - x;
            int width = rest < 64 ? rest : 64;
            viv_stream *stream = &streams->by_width[width <= 32];
            viv_stream_band *band = &streams->bands[streams->band_count];
            band->field = field;
            band->soup = soup;
            band->is_narrow = width <= 32;
            band->is_cut_at_top = is_cut_at_top;
            band->x = x;
            band->y = y;
            band->first_lane = stream->lanes + is_cut_at_top;
            band->lanes = lanes;
            band->inside = columns_between(VIV_RING, width - VIV_RING);
            band->decided = columns_between(before, width - (rest > 64 ? VIV_BLOCK : VIV_RING));
            band->sides = band->decided & ~columns_between(2 * VIV_RING, width - 2 * VIV_RING);
            stream->lanes += is_cut_at_top + lanes;
            stream->bands[stream->band_count++] = (uint16_t)streams->band_count++;
            if (rest <= 64) {
                break;
            }
        }
    }
}

/* It may write over later bands, so they are read in order. */
VIV_FN void read_band(viv_stream_pair *streams, const viv_stream_band *band, bool narrow) {
    const int cut = band->is_cut_at_top;
    const int lanes = cut + band->lanes;
    const uint32_t *rows = ROW_OFFSETS + (unsigned)band->y % VIV_BLOCK;
    const unsigned shift = (unsigned)band->x % 64;
    const uint64_t *left = block_at(band->field, band->x, band->y) - cut;
    const uint64_t *right = block_at(band->field, band->x + 63, band->y) - cut;
    const viv_word inside = viv_broadcast(band->inside);
    const viv_word sides = viv_broadcast(band->sides);
    char *first = place_of(streams, band->first_lane - cut, narrow);
    for (int lane = 0; lane < lanes; lane += VIV_LANES) {
        char *place = first + lane * lane_bytes(narrow);
#pragma GCC unroll 8
        for (int plane = 0; plane < VIV_BLOCK; plane++) {
            viv_word cells = viv_load(left + lane + rows[plane]) >> shift |
                             viv_load(right + lane + rows[plane]) << (-shift & 63);
            store_lanes(place, EVEN + plane, cells, narrow);
        }
#pragma GCC unroll 3
        for (int row = 0; row < 3; row++) {
            store_lanes(place, INSIDE_TOP + row, inside, narrow);
            store_lanes(place, GUARD_TOP + row, sides, narrow);
        }
    }
    char *last = first + (lanes - 1) * lane_bytes(narrow);
    write_lane(first, INSIDE_TOP, 0, narrow);
    write_lane(first, GUARD_TOP, cut ? 0 : band->decided, narrow);
    write_lane(last, INSIDE_BOTTOM, 0, narrow);
    write_lane(last, GUARD_BOTTOM, band->decided, narrow);
}

/* The passes over a stream, each of which is a generation. */
typedef enum pass {
    TO_ODD,
    TO_EVEN,
    TO_LAST
} pass;

/* Stores the next cells of two planes. Of an even generation it keeps only the changes inside the
 * areas, and gives those in the guards, or after the last generation all of them. */
VIV_FN viv_word store_pair(char *place, int plane, viv_two_words next, pass kind) {
    if (kind == TO_ODD) {
        store(place, ODD + plane, next.first);
        store(place, ODD + plane + 1, next.second);
        return viv_broadcast(0);
    }
    viv_word inside = load(place, plane == 0 ? INSIDE_TOP : plane == 6 ? INSIDE_BOTTOM : INSIDE);
    viv_word both = {0};
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        viv_word before = load(place, EVEN + plane + i);
        viv_word changes = ((i == 0 ? next.first : next.second) ^ before) & inside;
        store(place, EVEN + plane + i, before ^ changes);
        if (kind == TO_LAST) {
            store(place, CHANGES + plane + i, changes);
        }
        both |= changes;
    }
    int guard = plane == 2 ? GUARD_TOP : plane == 4 ? GUARD_BOTTOM : GUARD_SIDES;
    return kind == TO_LAST ? both : both & load(place, guard);
}

/* Row -1 is in the lane before, and row 8 in the lane after. */
VIV_FN viv_word load_row(const char *place, ptrdiff_t lane, int row, pass kind) {
    ptrdiff_t move = row < 0 ? -lane : row == VIV_BLOCK ? lane : 0;
    return load(place + move, (kind == TO_ODD ? EVEN : ODD) + (row + VIV_BLOCK) % VIV_BLOCK);
}

/* These two step a word of each plane, and give what store_pair does. */
VIV_FN viv_word step_life(char *place, ptrdiff_t lane, pass kind) {
    viv_word changes = {0};
    viv_sum above = viv_sum_along(load_row(place, lane, -1, kind));
    viv_sum first = viv_sum_along(load_row(place, lane, 0, kind));
#pragma GCC unroll 4
    for (int row = 0; row < VIV_BLOCK; row += 2) {
        viv_word cells = load_row(place, lane, row + 1, kind);
        viv_sum second = viv_sum_along(cells);
        viv_sum below = viv_sum_along(load_row(place, lane, row + 2, kind));
        viv_two_words next =
            viv_life_two(above, first, second, below, load_row(place, lane, row, kind), cells);
        changes |= store_pair(place, row, next, kind);
        above = second;
        first = below;
    }
    return changes;
}

VIV_FN viv_word step_on_loop(char *place, ptrdiff_t lane, pass kind, const viv_loop *loop,
                             viv_word *scratch) {
    viv_word changes = {0};
    viv_word cells[1 + VIV_BLOCK + 1];
#pragma GCC unroll 10
    for (int row = -1; row <= VIV_BLOCK; row++) {
        cells[1 + row] = load_row(place, lane, row, kind);
    }
    viv_loop_run(loop, cells + 1, 0, VIV_BLOCK / 2, scratch);
#pragma GCC unroll 4
    for (int row = 0; row < VIV_BLOCK; row += 2) {
        changes |= store_pair(place, row, (viv_two_words){cells[1 + row], cells[2 + row]}, kind);
    }
    return changes;
}

VIV_FN viv_word step_words(char *place, ptrdiff_t lane, pass kind, const viv_loop *loop,
                           viv_word *scratch) {
    return scratch == NULL ? step_life(place, lane, kind)
                           : step_on_loop(place, lane, kind, loop, scratch);
}

/* Marks the bands that have overflowed in the word that starts at this lane. */
static void mark_overflows(viv_stream_pair *streams, int first_lane, bool narrow) {
    const int count = narrow ? 2 * VIV_LANES : VIV_LANES;
    for (int lane = first_lane; lane < first_lane + count; lane++) {
        uint64_t guarded = read_lane(place_of(streams, lane, narrow), OVERFLOW, false) &
                           (narrow ? UINT32_MAX : UINT64_MAX);
        for (size_t i = 0; guarded != 0 && i < streams->band_count; i++) {
            const viv_stream_band *band = &streams->bands[i];
            bool holds_lane = (band->is_narrow == narrow) &
                              ((unsigned)(lane - band->first_lane) < (unsigned)band->lanes);
            streams->overflows |= (uint64_t)holds_lane << band->soup & streams->doubts;
        }
    }
}

/* `scratch` is NULL for B3/S23. */
VIV_FN void step_stream(viv_stream_pair *streams, bool narrow, viv_word *scratch) {
    viv_stream *stream = &streams->by_width[narrow];
    const viv_loop *loop = streams->loop;
    const ptrdiff_t lane = lane_bytes(narrow);
    char *first = place_of(streams, 0, narrow);
    char *end = first + stream->lanes * lane;
    const viv_word none = {0};
    viv_word overflow = {0};
    for (int row = 0; row < 3; row++) {
        store(end, INSIDE_TOP + row, none);
    }
    for (int done = 0; done < VIV_ROUND; done += 2) {
        for (char *place = first; place < end; place += sizeof(viv_word)) {
            step_words(place, lane, TO_ODD, loop, scratch);
        }
        /* Changes cannot reach a guard in the first two generations. */
        for (char *place = first; done == 0 && place < end; place += sizeof(viv_word)) {
            step_words(place, lane, TO_EVEN, loop, scratch);
            store(place, OVERFLOW, none);
        }
        bool is_last = done + 2 == VIV_ROUND;
        for (char *place = first; done > 0 && !is_last && place < end; place += sizeof(viv_word)) {
            viv_word guarded = step_words(place, lane, TO_EVEN, loop, scratch);
            store(place, OVERFLOW, guarded | load(place, OVERFLOW));
            overflow |= guarded;
        }
        for (char *place = first; is_last && place < end; place += sizeof(viv_word)) {
            store(place, ANY_CHANGES, step_words(place, lane, TO_LAST, loop, scratch));
        }
    }
    for (char *place = first; viv_any(overflow, UINT64_MAX) && place < end;
         place += sizeof(viv_word)) {
        if (viv_any(load(place, OVERFLOW), UINT64_MAX)) {
            mark_overflows(streams, (int)((place - first) / lane), narrow);
        }
    }
}

/* Gives a word with ones in so many lanes. */
VIV_FN viv_word first_lanes(int count) {
    static const uint64_t ONES_THEN_ZEROS[16] = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX,
                                                 UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    return viv_load(ONES_THEN_ZEROS + 8 - viv_min(count, 8));
}

VIV_FN viv_word ones_unless_zero(viv_word word) {
    return VIV_LANES == 1 ? -(viv_word)(word != 0) : (viv_word)(word != 0);
}

VIV_FN void write_band(const viv_stream_pair *streams, const viv_stream_band *band, bool narrow) {
    uint64_t *block = block_at(band->field, band->x, band->y);
    const uint32_t *rows = ROW_OFFSETS + (unsigned)band->y % VIV_BLOCK;
    const unsigned shift = (unsigned)band->x % 64;
    const int lanes = band->lanes;
    const uint64_t columns = band->decided;
    const char *place = place_of(streams, band->first_lane, narrow);
    for (int lane = 0; lane < lanes; lane += VIV_LANES, place += VIV_LANES * lane_bytes(narrow)) {
        viv_word middle = first_lanes(lanes - lane) & columns;
        viv_word top = middle & load_lanes(place, INSIDE_TOP, narrow);
        viv_word bottom = middle & load_lanes(place, INSIDE_BOTTOM, narrow);
#pragma GCC unroll 8
        for (int plane = 0; plane < VIV_BLOCK; plane++) {
            viv_word mask = plane < VIV_RING ? top : plane < VIV_BLOCK - VIV_RING ? middle : bottom;
            viv_word cells = load_lanes(place, EVEN + plane, narrow);
            uint64_t *left = block + lane + rows[plane];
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

/* Some columns of up to 64 lanes of a band. */
typedef struct piece {
    const char *first;
    int lanes;
    uint64_t columns;
    int x, y;
} piece;

VIV_FN piece piece_of(const viv_stream_pair *streams, const viv_stream_band *band, int lane,
                      bool narrow) {
    return (piece){place_of(streams, band->first_lane + lane, narrow),
                   (int)viv_min(band->lanes - lane, 64), band->decided, band->x,
                   band->y + VIV_BLOCK * lane};
}

VIV_FN viv_changes changes_of(piece part, bool narrow) {
    static const uint64_t LANE_BITS[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    viv_word columns = {0};
    viv_word lanes = {0};
    for (int lane = 0; lane < part.lanes; lane += VIV_LANES) {
        viv_word changes = load_lanes(part.first + lane * lane_bytes(narrow), ANY_CHANGES, narrow) &
                           first_lanes(part.lanes - lane) & part.columns;
        columns |= changes;
        lanes |= ones_unless_zero(changes) & viv_load(LANE_BITS) << lane;
    }
    return (viv_changes){viv_or_lanes(columns), viv_or_lanes(lanes)};
}

VIV_FN void read_bands(viv_stream_pair *streams, bool narrow) {
    const viv_stream *stream = &streams->by_width[narrow];
    for (int i = 0; i < stream->band_count; i++) {
        read_band(streams, &streams->bands[stream->bands[i]], narrow);
    }
}

/* The changes are found here, long before a branch needs them. */
VIV_FN void write_bands(viv_stream_pair *streams, bool narrow) {
    const viv_stream *stream = &streams->by_width[narrow];
    for (int i = 0; i < stream->band_count; i++) {
        viv_stream_band *band = &streams->bands[stream->bands[i]];
        if ((streams->overflows >> band->soup & 1) == 0) {
            write_band(streams, band, narrow);
            band->changes = changes_of(piece_of(streams, band, 0, narrow), narrow);
        }
    }
}

static __attribute__((noinline)) void step_streams(viv_stream_pair *streams) {
    viv_word scratch[VIV_SCRATCH_WORDS];
    streams->overflows = 0;
    for (int narrow = 0; narrow < 2; narrow++) {
        if (streams->loop == NULL) {
            step_stream(streams, narrow, NULL);
        } else {
            step_stream(streams, narrow, scratch);
        }
    }
}

static void step(viv_stream_pair *streams) {
    read_bands(streams, false);
    read_bands(streams, true);
    step_streams(streams);
    write_bands(streams, false);
    write_bands(streams, true);
}

static void add_piece(const piece *part, bool narrow, viv_activity *activity);

/* Adds the boxes of a piece's changes. They are cut apart wherever a lane, or enough columns, have
 * none. */
VIV_FN void add_changes(piece part, viv_changes found, bool narrow, viv_activity *activity) {
    const ptrdiff_t lane_size = lane_bytes(narrow);
    const uint64_t changed = found.columns;
    const uint64_t lanes = found.lanes;
    if (changed == 0) {
        return;
    }
    uint64_t near = changed | changed << 1;
    near |= near << 2;
    near |= near << 4;
    near |= near << (PARTING_COLUMNS - 8);
    uint64_t right_part = changed & ~first_run(near);
    if (((first_run(lanes) ^ lanes) | right_part) != 0) {
        piece one = part;
        piece other = part;
        if (first_run(lanes) != lanes) {
            one.lanes = 64 - __builtin_clzll(first_run(lanes));
            other.first += one.lanes * lane_size;
            other.lanes -= one.lanes;
            other.y += VIV_BLOCK * one.lanes;
        } else {
            one.columns = changed ^ right_part;
            other.columns = right_part;
        }
        add_piece(&one, narrow, activity);
        add_piece(&other, narrow, activity);
        return;
    }
    int top = __builtin_ctzll(lanes);
    int bottom = 63 - __builtin_clzll(lanes);
    int first_row = __builtin_ctz(changed_rows(part.first + top * lane_size, changed));
    int end_row = 32 - __builtin_clz(changed_rows(part.first + bottom * lane_size, changed));
    viv_field_box box = {part.x + __builtin_ctzll(changed), part.y + VIV_BLOCK * top + first_row,
                         part.x + 64 - __builtin_clzll(changed),
                         part.y + VIV_BLOCK * bottom + end_row};
    viv_activity_add(activity, box);
    /* Three lanes tell one state of chaos from another well enough. */
    const int samples[] = {top, (top + bottom) >> 1, bottom};
    uint64_t hash = (uint64_t)(box.left << 20 | box.top << 10 | box.bottom);
    for (int i = 0; i < 3; i++) {
        uint64_t changes = read_lane(part.first + samples[i] * lane_size, ANY_CHANGES, false);
        hash = (hash + (changes & changed)) * UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 32;
    }
    activity->signature += hash;
}

static void add_piece(const piece *part, bool narrow, viv_activity *activity) {
    viv_changes found = narrow ? changes_of(*part, true) : changes_of(*part, false);
    add_changes(*part, found, narrow, activity);
}

static void take(const viv_stream_pair *streams, size_t first, size_t end, viv_activity *activity) {
    for (const viv_stream_band *band = streams->bands + first; band < streams->bands + end;
         band++) {
        bool narrow = band->is_narrow;
        add_changes(piece_of(streams, band, 0, narrow), band->changes, narrow, activity);
        for (int lane = 64; lane < band->lanes; lane += 64) {
            piece rest = piece_of(streams, band, lane, narrow);
            add_piece(&rest, narrow, activity);
        }
    }
}

const viv_stream_kernel VIV_FOR_THIS_CPU(viv_stream_kernel) = {add, step, take};
