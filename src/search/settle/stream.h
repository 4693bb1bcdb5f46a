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
} viv_stream;

/* The part of a band that it decides. */
typedef struct viv_band {
    int x, y; /* of its first lane's first cell, on the field */
    int first_lane, lanes;
    uint64_t columns;
    int soup;
    bool is_narrow;
} viv_band;

typedef struct viv_streams {
    viv_stream wide, narrow;
    const viv_loop *loop; /* NULL for B3/S23 */
    uint64_t overflows; /* a bit for each soup in which a change came too near the edge of an area */
    size_t band_count;
    viv_band bands[VIV_MOST_LANES];
} viv_streams;

typedef struct viv_stream_kernel {
    /* Appends the bands of a soup's areas. Its number is under 64. */
    void (*add)(viv_streams *streams, int soup, const viv_field *field, const viv_activity *activity);
    void (*step)(viv_streams *streams);
    /* Takes a soup's bands, from `first` to before `end`. It writes their cells to the field, but not
     * their summaries, and adds their changes. */
    void (*take)(const viv_streams *streams, size_t first, size_t end, viv_field *field,
                 viv_activity *activity);
} viv_stream_kernel;

#define VIV_DECLARE_STREAM_KERNEL(cpu, suffix)                                                     \
    extern const viv_stream_kernel viv_stream_kernel_##suffix;
VIV_EACH_CPU(VIV_DECLARE_STREAM_KERNEL)

/* Gives no fewer than the lanes that an area takes. */
static inline int viv_lanes_of(viv_box area) {
    unsigned bands = (unsigned)(area.right - area.left) / VIV_CORE_SIDE + 1;
    return (int)(bands * ((unsigned)(area.bottom - area.top) / VIV_BLOCK + 2));
}

#endif
