/* Sets of a truth table's rows, in vectors of a size that every target has. */
#ifndef VIV_CIRCUIT_ROWS_H
#define VIV_CIRCUIT_ROWS_H

#include "base/number.h"
#include "circuit/circuit.h"

/* The alignment is one that every malloc gives. */
typedef uint64_t viv_bits128 __attribute__((vector_size(16), aligned(8)));

enum {
    VIV_ROW_VECTORS = VIV_BLOCKS / 128
};

typedef union viv_rows {
    viv_bits128 vectors[VIV_ROW_VECTORS];
    viv_truth truth;
} viv_rows;

#define VIV_ROWS_OPERATION(name, expression)                                                       \
    static inline viv_rows name(viv_rows first, viv_rows second) {                                 \
        viv_rows result;                                                                           \
        for (int v = 0; v < VIV_ROW_VECTORS; v++) {                                                \
            viv_bits128 a = first.vectors[v];                                                      \
            viv_bits128 b = second.vectors[v];                                                     \
            result.vectors[v] = (expression);                                                      \
        }                                                                                          \
        return result;                                                                             \
    }

VIV_ROWS_OPERATION(viv_rows_and, (a & b))
VIV_ROWS_OPERATION(viv_rows_or, (a | b))
VIV_ROWS_OPERATION(viv_rows_xor, (a ^ b))
VIV_ROWS_OPERATION(viv_rows_without, (a & ~b))

static inline viv_rows viv_all_rows(void) {
    viv_rows all;
    memset(&all, 0xff, sizeof all);
    return all;
}

static inline bool viv_rows_any(viv_rows rows) {
    viv_bits128 any = rows.vectors[0] | rows.vectors[1] | rows.vectors[2] | rows.vectors[3];
    return (any[0] | any[1]) != 0;
}

static inline int viv_rows_count(viv_rows rows) {
    viv_bits128 sums = {0, 0};
    for (int v = 0; v < VIV_ROW_VECTORS; v++) {
        viv_bits128 bits = rows.vectors[v];
        VIV_COUNT_BITS_BY_BYTE(bits);
        sums += bits;
    }
    uint64_t bytes = sums[0] + sums[1];
    uint64_t halves = (bytes + (bytes >> 8)) & UINT64_C(0x00ff00ff00ff00ff);
    return (int)(halves * UINT64_C(0x0001000100010001) >> 48);
}

/* Gives the rows in which a gate gives 1, from those in which each wire does. */
static inline viv_rows viv_gate_rows(unsigned table, const viv_rows *first, const viv_rows *second,
                                     const viv_rows *third) {
    /* Bit 4 a + 2 b + c becomes the coefficient of that product in an xor of products. */
    table ^= (table & 0x55) << 1;
    table ^= (table & 0x33) << 2;
    table ^= (table & 0x0f) << 4;
    uint64_t has[8];
    for (int term = 0; term < 8; term++) {
        has[term] = 0 - (uint64_t)(table >> term & 1);
    }
    viv_rows result;
    for (int v = 0; v < VIV_ROW_VECTORS; v++) {
        viv_bits128 a = first->vectors[v];
        viv_bits128 b = second->vectors[v];
        result.vectors[v] = has[0] ^ (b & has[2]) ^ (a & (has[4] ^ (b & has[6])));
    }
    if ((table & VIV_GATE_C) != 0) {
        for (int v = 0; v < VIV_ROW_VECTORS; v++) {
            viv_bits128 a = first->vectors[v];
            viv_bits128 b = second->vectors[v];
            result.vectors[v] ^=
                third->vectors[v] & (has[1] ^ (b & has[3]) ^ (a & (has[5] ^ (b & has[7]))));
        }
    }
    return result;
}

/* A function that must be 1 in some rows and 0 in others. The rest are don't-cares. */
typedef struct viv_goal {
    viv_rows on, off;
} viv_goal;

static inline viv_goal viv_goal_of(viv_rows function, viv_rows cares) {
    return (viv_goal){viv_rows_and(cares, function), viv_rows_without(cares, function)};
}

static inline viv_goal viv_goal_within(const viv_goal *goal, viv_rows rows) {
    return (viv_goal){viv_rows_and(goal->on, rows), viv_rows_and(goal->off, rows)};
}

static inline bool viv_goal_varies(const viv_goal *goal) {
    return viv_rows_any(goal->on) && viv_rows_any(goal->off);
}

#endif
