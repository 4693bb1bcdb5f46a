/* The areas of several soups, packed end to end so that a round steps them all in one loop.
 *
 * An area and its ring are cut into bands at most 64 wide, which overlap by two blocks. A band is a
 * run of lanes, each of which holds 8 of its rows:
 *
 *     planes[row % 8][first lane + row / 8]
 *
 * So the rows above and below a word are in the planes before and after it, or for the first and
 * last plane one lane away. Bands up to 32 wide go in a second stream, whose lanes have 32 bits. */
#ifndef VIV_SEARCH_SETTLE_STREAM_H
#define VIV_SEARCH_SETTLE_STREAM_H

#include "jit/loop.h"
#include "search/settle/activity.h"

enum {
    VIV_MOST_SOUP_LANES = 2048,
    /* Another soup may be added to streams that have up to this many lanes. */
    VIV_ROOMY_LANES = 256,
    VIV_MOST_LANES = VIV_ROOMY_LANES + VIV_MOST_SOUP_LANES,
    /* The rest is room for loads at both ends, and puts the planes in different sets of the cache.
     */
    VIV_STREAM_WORDS = VIV_MOST_LANES + 328,
    VIV_STREAM_PLANES = 32
};

typedef struct viv_stream {
    alignas(64) uint64_t planes[VIV_STREAM_PLANES][VIV_STREAM_WORDS];
    int lanes;
    int band_count;
    uint16_t bands[VIV_MOST_LANES]; /* the numbers of those that it holds */
} viv_stream;

/* Which columns and which of up to 64 lanes have changes. */
typedef struct viv_changes {
    uint64_t columns, lanes;
} viv_changes;

typedef struct viv_stream_band {
    viv_field *field;
    int soup;
    bool is_narrow;
    /* Where a band is cut out of something larger, it does not decide the block's depth along the
     * cut. The fields below leave out a lane that is cut off the top. */
    bool is_cut_at_top;
    int x, y; /* of its first cell, on the field */
    int first_lane, lanes;
    uint64_t inside, decided, sides; /* columns: of the area, that it decides, and of its guard */
    viv_changes changes;
} viv_stream_band;

typedef struct viv_stream_pair {
    viv_stream by_width[2]; /* the wide one first */
    const viv_loop *loop;   /* NULL for B3/S23 */
    /* These have a bit for each soup: if its margins are not sure to do, and if they then did not.
     */
    uint64_t doubts, overflows;
    size_t band_count;
    viv_stream_band bands[VIV_MOST_LANES];
} viv_stream_pair;

static inline void viv_streams_clear(viv_stream_pair *streams) {
    for (int narrow = 0; narrow < 2; narrow++) {
        streams->by_width[narrow].lanes = streams->by_width[narrow].band_count = 0;
    }
    streams->band_count = streams->doubts = 0;
}

static inline bool viv_streams_have_room(const viv_stream_pair *streams) {
    return streams->by_width[0].lanes + streams->by_width[1].lanes <= VIV_ROOMY_LANES;
}

typedef struct viv_stream_kernel {
    /* Appends the bands of a soup's areas. Its number is under 64. */
    void (*add)(viv_stream_pair *streams, int soup, viv_field *field, const viv_activity *activity);
    /* Takes the fields through a round, but for their summaries, and but for soups that overflow.
     */
    void (*step)(viv_stream_pair *streams);
    /* Adds the changes in a soup's bands, from `first` to before `end`. */
    void (*take)(const viv_stream_pair *streams, size_t first, size_t end, viv_activity *activity);
} viv_stream_kernel;

#define VIV_DECLARE_STREAM_KERNEL(cpu, suffix)                                                     \
    extern const viv_stream_kernel viv_stream_kernel_##suffix;
VIV_EACH_CPU(VIV_DECLARE_STREAM_KERNEL)

/* Gives no fewer than the lanes that an area takes. */
static inline int viv_lanes_of(viv_field_box area) {
    unsigned bands = (unsigned)(area.right - area.left) / VIV_CORE_SIDE + 1;
    return (int)(bands * ((unsigned)(area.bottom - area.top) / VIV_BLOCK + 2));
}

#endif
