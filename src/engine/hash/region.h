/* Address space that is set aside once and takes memory only where it is touched, so that an array
 * in it grows without a copy and never needs its size twice. */
#ifndef VIV_ENGINE_HASH_REGION_H
#define VIV_ENGINE_HASH_REGION_H

#include <vivace/base.h>

typedef struct viv_region {
    char *start; /* zeroed, and on a page boundary */
    size_t bytes;
    void *mapping;
} viv_region;

/* False if there is no such space. */
bool viv_region_reserve(viv_region *region, uint64_t bytes);
void viv_region_free(viv_region *region);
/* Gives back the memory after the first `kept` bytes. */
void viv_region_shrink(const viv_region *region, size_t kept);

#endif
