/* The loop that the compiler makes from a circuit. It steps words in place, two at a time along a
 * row, and is called with a pointer to the first of them:
 *
 *     step(cells, bytes from a row to the next, pairs of words in a row, scratch, program)
 *
 * Its form says where a word's neighbours lie. It also reads the word before and after each row. */
#ifndef VIV_JIT_FORM_H
#define VIV_JIT_FORM_H

#include <stdbool.h>

typedef enum viv_loop_form {
    /* There is one row of words. A lane of a word is a line of cells, from west to east, and the
     * words before and after it hold the lines to its north and south. */
    VIV_SHIFTED_WORDS,
    /* A cell's neighbours are the same bit of the eight words around it. The loop reads
     * VIV_LOOP_ROWS + 2 rows, and writes the middle ones' results over the first ones. */
    VIV_ROWS_DOWNWARDS,
    VIV_ROWS_UPWARDS /* the same, but each row lies north of the one before */
} viv_loop_form;

enum {
    VIV_LOOP_ROWS = 2,
    /* A loop keeps what it carries or spills in so many aligned words, which its caller gives. */
    VIV_SCRATCH_WORDS = 512
};

static inline int viv_rows_read(viv_loop_form form) {
    return form == VIV_SHIFTED_WORDS ? 1 : VIV_LOOP_ROWS + 2;
}

#endif
