/* A rule as the three tables that circuit.h looks up. Host code only. */
#ifndef VIVACE_KERNEL_TABLES_H
#define VIVACE_KERNEL_TABLES_H

#include <vivace/rule.h>

/* Indexed by a cell and the count of its 3x3 block, itself included. Each table after the first
 * holds what changes from the one before. */
typedef struct viv_rule_tables {
    int base;       /* counts 0 to 3, at bit 4 cell + count */
    int from_four;  /* counts 4 to 7, at bit 4 cell + count - 4 */
    int from_eight; /* counts 8 and 9, at bit 2 cell + count - 8 */
} viv_rule_tables;

static inline viv_rule_tables viv_rule_tables_of(viv_rule rule) {
    int dead = rule.birth ^ rule.birth << 4;
    int alive = (rule.survival ^ rule.survival << 4) << 1;
    viv_rule_tables tables = {
        (dead & 15) | (alive & 15) << 4,
        (dead >> 4 & 15) | (alive >> 4 & 15) << 4,
        (dead >> 8 & 3) | (alive >> 8 & 3) << 2,
    };
    return tables;
}

#endif
