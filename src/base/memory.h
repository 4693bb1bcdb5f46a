/* The memory budget, growing arrays, and large blocks of cells. */
#ifndef VIV_BASE_MEMORY_H
#define VIV_BASE_MEMORY_H

#include <vivace/base.h>

#include <stdlib.h>

/* The caller's limits, which may be NULL, with the default budget filled in. */
viv_limits viv_limits_resolve(const viv_limits *limits);

enum {
    VIV_BYTES_TEXT_SIZE = 24
};

/* Such as "1.5 GiB". A double, as sizes that are refused may not fit an integer. */
const char *viv_bytes_text(double bytes, char text[VIV_BYTES_TEXT_SIZE]);

/* Fails if `what`, such as "a 10x10 grid", would need more than the budget. */
viv_status viv_check_budget(double bytes, uint64_t budget, const char *what, viv_error *error);

/* The array with room for one more item, or NULL, and then the old one is as it was. */
static inline void *viv_with_room(void *items, size_t count, size_t *capacity, size_t item_bytes) {
    if (count < *capacity) {
        return items;
    }
    size_t larger = 2 * *capacity + 16;
    void *grown = realloc(items, larger * item_bytes);
    if (grown != NULL) {
        *capacity = larger;
    }
    return grown;
}

/* Zeroed memory on a cache line boundary, in huge pages where it is large. */
typedef struct viv_block {
    void *start;
    void *allocation;
} viv_block;

viv_status viv_block_new(viv_block *block, size_t bytes, viv_error *error);
void viv_block_free(viv_block *block);

#endif
