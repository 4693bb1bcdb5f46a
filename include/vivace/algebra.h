/* Making patterns from patterns, and comparing them.
 *
 *     viv_pattern_transform(&turned, glider, VIV_ROTATE_180, NULL, &error);
 *     viv_pattern_move(&far, turned, 20, 21, &error);
 *     viv_pattern_combine(&collision, glider, far, VIV_UNION, NULL, &error);
 *
 * Each call makes a new pattern, with the header of its first operand. It fails if a cell would
 * leave that pattern's grid. A part that a pattern shares, as a macrocell file does, is worked on
 * once and stays shared, so the cost follows the pattern's memory, unless cells are listed.
 *
 * States (states.h) are moved, turned, cropped, compared and hashed with their cells. Matching,
 * convolving and listing see only the live cells. */
#ifndef VIVACE_ALGEBRA_H
#define VIVACE_ALGEBRA_H

#include <vivace/pattern.h>
#include <vivace/symmetry.h>

/* This copies no cells. */
VIV_API viv_status viv_pattern_move(viv_pattern **moved, const viv_pattern *pattern, int64_t dx,
                                    int64_t dy, viv_error *error);
/* Turns or flips the plane about the cell (0, 0). A bounded grid is turned as a whole, so its width
 * and height may change places. The rule stays as it is, even if it lacks the symmetry. */
VIV_API viv_status viv_pattern_transform(viv_pattern **transformed, const viv_pattern *pattern,
                                         viv_symmetry symmetry, const viv_limits *limits,
                                         viv_error *error);
/* Tells whether a pattern with this header behaves just the same after viv_pattern_transform. The
 * rule needs the symmetry, and so do the joins of a sphere or a shifted Klein bottle. */
VIV_API bool viv_header_has_symmetry(const viv_header *header, viv_symmetry symmetry);
/* Moves the cells and puts them on the grid. Those that cross a joined edge come back by the other,
 * flipped or turned if the join is. It fails if they are larger than the grid, or leave a box. */
VIV_API viv_status viv_pattern_wrap(viv_pattern **wrapped, const viv_pattern *pattern, int64_t dx,
                                    int64_t dy, viv_grid grid, const viv_limits *limits,
                                    viv_error *error);
/* The cells inside the area. */
VIV_API viv_status viv_pattern_crop(viv_pattern **cropped, const viv_pattern *pattern,
                                    viv_rect area, const viv_limits *limits, viv_error *error);

typedef enum viv_operation {
    VIV_UNION,
    VIV_INTERSECTION,
    VIV_DIFFERENCE, /* the cells of the first that are not in the second */
    VIV_XOR
} viv_operation;

/* The operation says which cells live. A cell keeps its state in `first` unless it dies, which puts
 * it in state 0. A union or an exclusive or also takes from `second` the states of the cells that
 * it brings to life, and the marks where `first` has state 0. */
VIV_API viv_status viv_pattern_combine(viv_pattern **combined, const viv_pattern *first,
                                       const viv_pattern *second, viv_operation operation,
                                       const viv_limits *limits, viv_error *error);

/* Whether both have the same states in the same places. Their headers do not count. */
VIV_API viv_status viv_pattern_equal(bool *equal, const viv_pattern *first,
                                     const viv_pattern *second, const viv_limits *limits,
                                     viv_error *error);

/* What may differ between two patterns that count as the same. */
typedef struct viv_compare_options {
    bool any_position;    /* also across the edges of a torus or tube */
    bool any_orientation; /* that viv_header_has_symmetry allows; implies any position */
    /* Of a still life, oscillator or spaceship, so a ship may lie anywhere on its course. Marks
     * then do not count. It fails if neither pattern is seen to be one, unless they are the same as
     * they are. */
    bool any_phase;
} viv_compare_options;

/* If they are the same, the first becomes the second when it is advanced by `phase`, transformed
 * and moved, in that order. */
typedef struct viv_compare_result {
    bool same;
    uint64_t phase;
    viv_symmetry symmetry;
    viv_point move;
} viv_compare_result;

/* Patterns differ if their rules, grids or backgrounds do. The options may be NULL. */
VIV_API viv_status viv_pattern_compare(viv_compare_result *comparison, const viv_pattern *first,
                                       const viv_pattern *second,
                                       const viv_compare_options *options, const viv_limits *limits,
                                       viv_error *error);
/* A number that is the same for the same cells, wherever they lie. It may change between versions
 * of Vivace, so do not store it. */
VIV_API viv_status viv_pattern_hash(uint64_t *hash, const viv_pattern *pattern,
                                    const viv_limits *limits, viv_error *error);

/* Finds every copy of `live` in the pattern. `places` has a cell at (dx, dy) if, after a move by
 * that much, every cell of `live` is alive in the pattern and every cell of `dead` is dead. It lies
 * on the plane, and copies across a torus's edge are not found. `live` must have a cell, and `dead`
 * may be NULL. Each 64x64 tile of them costs one pass, and they may have a million. */
VIV_API viv_status viv_pattern_match(viv_pattern **places, const viv_pattern *pattern,
                                     const viv_pattern *live, const viv_pattern *dead,
                                     const viv_limits *limits, viv_error *error);
/* The same, but each cell of `live` must also be in the same state. Marks do not count. */
VIV_API viv_status viv_pattern_match_states(viv_pattern **places, const viv_pattern *pattern,
                                            const viv_pattern *live, const viv_pattern *dead,
                                            const viv_limits *limits, viv_error *error);

/* Puts a copy of one pattern's live cells at each live cell of the other, and gives their union.
 * Each 64x64 tile of the smaller costs one pass, and it may have a million. */
VIV_API viv_status viv_pattern_convolve(viv_pattern **convolved, const viv_pattern *first,
                                        const viv_pattern *second, const viv_limits *limits,
                                        viv_error *error);

enum {
    VIV_MAX_MARGIN = 64,
    VIV_MAX_PHASES = 1 << 20 /* the longest period that `any_phase` takes */
};

/* What counts as a copy. It always has the same state in each live cell. Marks do not count. */
typedef struct viv_find_options {
    int margin;           /* Other cells within this distance of its cells must be dead. */
    bool any_orientation; /* that the rule has */
    bool any_phase;       /* of a still life, oscillator or spaceship */
} viv_find_options;

/* The copies in one phase and orientation. Of several that look alike, only the first is used. */
typedef struct viv_copies {
    uint64_t phase;
    viv_symmetry symmetry;
    /* This lies on the plane, and has a cell at the top left of each copy's bounding box. A copy
     * across a joined edge has its centre on the grid, so that corner may lie outside. */
    const viv_pattern *places;
} viv_copies;

/* The copies last only for the call. A failure ends the search. */
typedef viv_status viv_copies_visitor(void *context, const viv_copies *copies, viv_error *error);

/* Visits the copies of `wanted`, which is taken under the pattern's rule. They may overlap. The
 * options may be NULL. */
VIV_API viv_status viv_pattern_find(const viv_pattern *pattern, const viv_pattern *wanted,
                                    const viv_find_options *options, viv_copies_visitor *visit,
                                    void *context, const viv_limits *limits, viv_error *error);
/* Takes out every copy that viv_pattern_find gives, and then puts in a replacement for each. That
 * lies beside the copy as it does beside `wanted`, and is advanced and turned with it. Where live
 * cells meet, a replacement's state wins. `count` gets the number of copies, and may be NULL. */
VIV_API viv_status viv_pattern_replace(viv_pattern **replaced, viv_count *count,
                                       const viv_pattern *pattern, const viv_pattern *wanted,
                                       const viv_pattern *replacement,
                                       const viv_find_options *options, const viv_limits *limits,
                                       viv_error *error);

/* The cells may come in any order, and more than once. A NULL header is Life on the plane. */
VIV_API viv_status viv_pattern_from_cells(viv_pattern **pattern, const viv_point *cells,
                                          size_t count, const viv_header *header,
                                          const viv_limits *limits, viv_error *error);
/* Lists the cells row by row, from the top left. Release `*cells` with free(). */
VIV_API viv_status viv_pattern_cells(viv_point **cells, size_t *count, const viv_pattern *pattern,
                                     const viv_limits *limits, viv_error *error);

#endif
