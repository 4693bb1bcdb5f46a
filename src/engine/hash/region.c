#include "engine/hash/region.h"

#include "base/number.h"

#include <sys/mman.h>
#include <unistd.h>

enum {
    HUGE_PAGE = 2 << 20,
    /* A short run stays in small pages, and so does not wait for a huge one to be zeroed. */
    SMALL_START = 128 << 10,
    /* In a region smaller than this, a half-used huge page would matter to the budget. */
    LEAST_FOR_HUGE_PAGES = 16 * HUGE_PAGE
};

bool viv_region_reserve(viv_region *region, uint64_t bytes) {
    if (bytes > SIZE_MAX - HUGE_PAGE) {
        return false;
    }
    char *mapping = mmap(NULL, (size_t)bytes + HUGE_PAGE, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapping == MAP_FAILED) {
        return false;
    }
    char *start = mapping + (0 - (uintptr_t)mapping - SMALL_START) % HUGE_PAGE;
    *region = (viv_region){start, (size_t)bytes, mapping};
    if (bytes >= LEAST_FOR_HUGE_PAGES) {
        madvise(start + SMALL_START, region->bytes - SMALL_START, MADV_HUGEPAGE);
    }
    return true;
}

void viv_region_free(viv_region *region) {
    if (region->mapping != NULL) {
        munmap(region->mapping, region->bytes + HUGE_PAGE);
    }
    *region = (viv_region){0};
}

void viv_region_shrink(const viv_region *region, size_t kept) {
    int64_t end =
        region->bytes >= LEAST_FOR_HUGE_PAGES
            ? viv_round_up(viv_max((int64_t)kept - SMALL_START, 0), HUGE_PAGE) + SMALL_START
            : viv_round_up((int64_t)kept, sysconf(_SC_PAGESIZE));
    if ((size_t)end < region->bytes) {
        madvise(region->start + end, region->bytes - (size_t)end, MADV_DONTNEED);
    }
}
