/* How cells lie on the GPU, and what the host tells a kernel. This file is both C and CUDA.
 *
 * The grid is cut into upright strips of 224 columns. One row of a strip is a line of 8 words, in
 * which bit b of word j is the strip's column 8 b + j - 16. A cell's neighbours are so in the next
 * words, and only a line's two ends shift. Bits 2 to 29 are the strip's own; the two at each end
 * are room for the 16 columns of halo, and are zero in memory.
 *
 * 16 lines make a chunk, which one thread steps. Memory interleaves 8 chunks, one below the other,
 * in quads of 16 bytes, so a warp loads whole cache lines from fixed offsets:
 *
 *     quad[chunk / 8][strip][line][half of the line][chunk % 8]
 *
 * Chunk 0 is always dead, and stands in for neighbours that don't exist. Chunk 1 is the border
 * above the grid, whose row 0 starts chunk 2.
 *
 * The border is the 16 cells all around the grid; the first and last strips keep theirs in their
 * halo bits. On a torus it is copied from the far side before each pass, and cells beyond it are
 * undefined. On a box everything outside the grid stays dead.
 *
 * Each bit plane of a rule with more states has this layout. A pass reads the moving planes from
 * one copy and writes them to another. Under History only plane 0 moves. */
#ifndef VIV_ENGINE_CUDA_LAYOUT_H
#define VIV_ENGINE_CUDA_LAYOUT_H

#include <vivace/bitmap.h>

/* tools/count-cuda-instructions reads the first five. */
enum {
    VIV_CUDA_LANES = 32,
    VIV_CUDA_LINE_WORDS = 8,
    VIV_CUDA_CHUNK_ROWS = 16,
    VIV_CUDA_HALO = 16,      /* cells on each side, and so the most generations in a pass */
    VIV_CUDA_STATE_ROWS = 4, /* in each thread, under Generations and History */

    VIV_CUDA_STRIP_COLUMNS = 32 * VIV_CUDA_LINE_WORDS - 2 * VIV_CUDA_HALO,
    VIV_CUDA_CHUNKS_ABOVE = 2,
    VIV_CUDA_GROUP_CHUNKS = 8,
    VIV_CUDA_CHUNK_BYTES = 4 * VIV_CUDA_LINE_WORDS * VIV_CUDA_CHUNK_ROWS
};

/* Gives the rows that a warp keeps after a pass, if each of its threads holds `rows`. */
#define VIV_CUDA_TILE_ROWS(rows) (VIV_CUDA_LANES * (rows)-2 * VIV_CUDA_HALO)

/* Sides end at VIV_MAX_GRID_SIDE, so coordinates fit 32 bits with room for a tile. Offsets into
 * memory need 64. */
typedef struct viv_cuda_layout {
    int32_t width, height;
    int32_t strips;
    int32_t chunks; /* in each strip, the dead one and the borders included */
    int32_t wraps;
} viv_cuda_layout;

/* A window holds cells on their way to or from the host, as plain rows that start at the left edge
 * of a strip. */
typedef struct viv_cuda_window {
    int32_t left, right; /* the columns that count; `right` is one past them */
    int32_t top, rows;
    int32_t first_strip, strips;
    int32_t stride; /* in words of 32 bits */
} viv_cuda_window;

/* Every kernel takes (source, target, job), and reads the fields that concern it. */
typedef struct viv_cuda_job {
    viv_cuda_layout layout;
    int32_t generations;
    int32_t odd; /* 1 if the first of them is odd, and else 0 */
    viv_cuda_window window;
    int32_t mode; /* a viv_blit_mode */
    /* The rest is for Generations and History. */
    int32_t counter_planes;
    uint32_t first_count;
    int32_t neighbourhood;
    uint32_t filled;          /* a bit for each plane that may have cells */
    uint64_t unmoving_planes; /* the address of the first */
} viv_cuda_job;

/* The measuring kernel adds to this tally, whose bounds are inclusive. */
typedef struct viv_cuda_tally {
    unsigned long long population;
    int32_t left, top, right, bottom;
} viv_cuda_tally;

/* A mark in the PTX of the pass for other rules is the first text and then one of the others. They
 * stand for the circuits of even and odd generations, and for whether those alternate. */
#define VIV_CUDA_MARK "VIV_MARK_"
#define VIV_CUDA_MARK_EVEN "E"
#define VIV_CUDA_MARK_ODD "O"
#define VIV_CUDA_MARK_ALTERNATES "A"

/* Calls X(enumerator, function) for each kernel that the build compiles to machine code. */
#define VIV_EACH_CUDA_KERNEL(X)                                                                    \
    X(VIV_CUDA_PASS_LIFE, viv_pass_life)                                                           \
    X(VIV_CUDA_PASS_LIFE_8, viv_pass_life_8)                                                       \
    X(VIV_CUDA_PASS_LIFE_4, viv_pass_life_4)                                                       \
    X(VIV_CUDA_PASS_LIFE_HISTORY, viv_pass_life_history)                                           \
    X(VIV_CUDA_WRAP, viv_wrap_border)                                                              \
    X(VIV_CUDA_BLIT, viv_blit_window)                                                              \
    X(VIV_CUDA_READ, viv_read_window)                                                              \
    X(VIV_CUDA_MEASURE, viv_measure_chunks)

#endif
