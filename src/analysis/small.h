/* Running B3/S23 in one 64x64 window that follows the cells. */
#ifndef VIV_ANALYSIS_SMALL_H
#define VIV_ANALYSIS_SMALL_H

#include "base/cpu.h"

/* Bit i of rows[k] is the cell (x + i, y + k). */
typedef struct viv_small {
    uint64_t rows[64];
    int64_t x, y;
} viv_small;

/* Gives the generations that it ran. They are fewer if the cells outgrow the window, or have not
 * settled after a few thousand. */
typedef uint64_t viv_small_stepper(viv_small *cells, uint64_t generations);

#define VIV_DECLARE_SMALL_STEPPER(set, suffix) viv_small_stepper viv_step_small_##suffix;
VIV_EACH_CPU(VIV_DECLARE_SMALL_STEPPER)

#endif
