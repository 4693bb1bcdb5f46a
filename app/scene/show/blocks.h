/* The background is judged in square blocks of pixels. A set of blocks has a byte for each, which
 * is 0 or 1. */
#ifndef VIV_SCENE_SHOW_BLOCKS_H
#define VIV_SCENE_SHOW_BLOCKS_H

#include <stddef.h>
#include <stdint.h>

enum {
    BLOCK = 4 /* pixels a side */
};

typedef struct blocks {
    int width, height; /* in pixels */
    int columns, rows;
} blocks;

static inline size_t blocks_count(const blocks *layout) {
    return (size_t)layout->columns * (size_t)layout->rows;
}

/* Gives each block the mean of a picture over the block and its eight neighbours, or with a
 * `factor`, of the two pictures' product. `spare` has a float for each block. */
void blocks_average(const blocks *layout, const float *picture, const float *factor, float *means,
                    float *spare);

/* Gives `value` to every block within `reach` of one that has it. So 1 grows a set, and 0 shrinks
 * it. `spare` is another set. */
void blocks_spread(const blocks *layout, uint8_t *set, uint8_t value, int reach, uint8_t *spare);

/* Takes the connected region around block `first` out of a set, lists its blocks in `region`, and
 * gives their number. */
size_t blocks_take_region(const blocks *layout, uint8_t *set, size_t first, int *region);

#endif
