/* What the host and the census's kernel share. This is C and CUDA at once. */
#ifndef VIV_SEARCH_CENSUS_GPU_JOB_H
#define VIV_SEARCH_CENSUS_GPU_JOB_H

#include <stdint.h>

enum {
    VIV_GPU_FIELD_SIDE = 512,
    VIV_GPU_ROUND = 8, /* generations */
    VIV_GPU_MOST_WINDOWS = 128,
    VIV_GPU_MOST_SHIPS = 256,
    VIV_GPU_MOST_OBJECTS = 1024,
    VIV_GPU_SHAPE_SIDE = 24,
    VIV_GPU_LONGEST_PERIOD = 3, /* of what stays put */
    VIV_GPU_SLOT_BITS = 15,
    VIV_GPU_MOST_UNKNOWN = 1024,
    VIV_GPU_MOST_MEMBERS = 4,
    /* A member of a constellation is one word: its form's number, then y, then x. */
    VIV_GPU_PLACE_BITS = 9,
    VIV_GPU_MOST_FORMS = 1 << (32 - 2 * VIV_GPU_PLACE_BITS)
};

/* A shape's slot follows from the sum of its rows' hashes. */
#define VIV_GPU_ROW_HASH(row, y) (((row) ^ (row) << 13) * (0x9e3779b1U + 0x3c6ef372U * (y) * (y)))
#define VIV_GPU_SLOT(sum) (((sum) ^ (sum) >> 15) * 0x85ebca6bU >> (32 - VIV_GPU_SLOT_BITS))

/* The first and last column and row. */
typedef struct viv_gpu_box {
    int32_t left, top, right, bottom;
} viv_gpu_box;

/* Bit x of a row is column x. The bounding box starts at (0, 0). */
typedef struct viv_gpu_rows {
    uint32_t at[VIV_GPU_SHAPE_SIDE];
} viv_gpu_rows;

/* A cluster that the host has analysed. It has no objects if the kernel cannot count it. */
typedef struct viv_gpu_shape {
    viv_gpu_rows rows;
    viv_gpu_box path; /* that a ship crosses in a round */
    int32_t dx, dy;   /* in a round */
    uint32_t first_object, object_count;
} viv_gpu_shape;

typedef struct viv_gpu_object {
    viv_gpu_box reach;
    int16_t x, y;
    uint16_t form;
    uint16_t kind; /* is the same for forms with the same apgcode */
    uint16_t footprint, population;
    uint32_t group; /* on a field, the first object of its chain of neighbours */
} viv_gpu_object;

/* It is placed where it would have been in round 0. */
typedef struct viv_gpu_ship {
    viv_gpu_box path;
    int32_t dx, dy;
    uint32_t shape;
} viv_gpu_ship;

typedef struct __attribute__((aligned(8))) viv_gpu_row_pair {
    uint32_t rows[2];
} viv_gpu_row_pair;

/* Two rows of 64 cells. */
typedef struct __attribute__((aligned(16))) viv_gpu_strip {
    uint64_t upper, lower;
} viv_gpu_strip;

/* A warp's own memory. The field is empty between soups. */
typedef struct viv_gpu_sheet {
    /* By x / 32 and y / 2. The last column is never alive. */
    viv_gpu_row_pair field[VIV_GPU_FIELD_SIDE / 32 + 1][VIV_GPU_FIELD_SIDE / 2];
    uint32_t moved[VIV_GPU_FIELD_SIDE * VIV_GPU_FIELD_SIDE / 32]; /* the field, while it moves */
    /* For each window of this round and each lane: its new cells, and those that were just born. */
    viv_gpu_strip stepped[VIV_GPU_MOST_WINDOWS][32], born[VIV_GPU_MOST_WINDOWS][32];
    struct {
        int32_t x, y;
    } corners[VIV_GPU_MOST_WINDOWS];
    viv_gpu_ship ships[VIV_GPU_MOST_SHIPS];
    viv_gpu_object objects[VIV_GPU_MOST_OBJECTS];
} viv_gpu_sheet;

enum {
    VIV_GPU_HANDED_BACK,
    VIV_GPU_HAS_UNKNOWN_SHAPE,
    VIV_GPU_COUNTED
};

typedef struct viv_gpu_result {
    uint32_t outcome;
    uint32_t lifespan, population; /* as viv_tally_offer_soup takes them */
} viv_gpu_result;

typedef struct viv_gpu_count {
    uint32_t count;
    int32_t sample;
} viv_gpu_count;

typedef struct viv_gpu_constellation {
    uint32_t soup, count;
    uint32_t members[VIV_GPU_MOST_MEMBERS];
} viv_gpu_constellation;

/* The last two go on counting when their arrays are full. */
typedef struct viv_gpu_counters {
    uint32_t soups, unknown, constellations;
} viv_gpu_counters;

typedef struct viv_gpu_soups_job {
    viv_gpu_sheet *sheets;
    viv_gpu_counters *counters;

    const uint64_t *soups; /* their bitmaps, end to end */
    uint32_t count;
    int32_t width, height, stride;

    const uint16_t *slots; /* the number of a shape, from 1; or 0 */
    const viv_gpu_shape *shapes;
    const viv_gpu_object *objects;
    int32_t neighbour_distance, alike_distance, most_cells_of_unlike_pair;

    viv_gpu_result *results;
    viv_gpu_count *counts; /* by form */
    viv_gpu_rows *unknown;
    viv_gpu_constellation *constellations;
    uint32_t constellation_room;
} viv_gpu_soups_job;

#endif
