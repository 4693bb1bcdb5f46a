#include "base/os/os.h"

#include "base/number.h"

#include <ctype.h>
#include <limits.h>
#include <malloc.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum {
    FIRST_BYTES = 1 << 20,
    /* In a smaller region, a half-used huge page would waste too much of the budget. */
    LEAST_FOR_HUGE_PAGES = 16 * VIV_HUGE_PAGE,
    /* Where address space is short, a region takes 1/N of what it could get. */
    SCARCE_SHARE = 4
};

double viv_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

int viv_default_threads(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : CPU_SETSIZE;
}

viv_os_function *viv_os_load_code(const void *code, size_t bytes) {
    char *start = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) {
        return NULL;
    }
    memcpy(start, code, bytes);
    if (mprotect(start, bytes, PROT_READ | PROT_EXEC) != 0) {
        munmap(start, bytes);
        return NULL;
    }
    __builtin___clear_cache(start, start + bytes);
    return __extension__(viv_os_function *) start;
}

void viv_os_unload_code(viv_os_function *loaded, size_t bytes) {
    munmap(__extension__(void *) loaded, bytes);
}

/* Gives 0 if the file is missing or says "max". */
static uint64_t read_limit(const char *path) {
    char line[32] = "";
    FILE *file = fopen(path, "re");
    if (file == NULL) {
        return 0;
    }
    uint64_t limit = fgets(line, sizeof line, file) != NULL ? strtoull(line, NULL, 10) : 0;
    fclose(file);
    return limit;
}

uint64_t viv_os_memory(void) {
    static const char *const container_limits[] = {"/sys/fs/cgroup/memory.max",
                                                   "/sys/fs/cgroup/memory/memory.limit_in_bytes"};
    uint64_t total = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    for (size_t i = 0; i < sizeof container_limits / sizeof *container_limits; i++) {
        uint64_t limit = read_limit(container_limits[i]);
        if (limit != 0 && limit < total) {
            total = limit;
        }
    }
    return total;
}

void viv_os_return_freed_memory(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void viv_os_prefer_huge_pages(void *start, size_t bytes) {
    madvise(start, bytes, MADV_HUGEPAGE);
}

int viv_os_current_core(void) {
    return sched_getcpu();
}

int viv_os_descriptor_named(const char *path) {
    static const char *const folders[] = {"/proc/self/fd/", "/dev/fd/"};
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
        size_t length = strlen(folders[i]);
        if (strncmp(path, folders[i], length) == 0 && isdigit((unsigned char)path[length])) {
            char *end = NULL;
            long number = strtol(path + length, &end, 10);
            return *end == '\0' && number <= INT_MAX ? (int)number : -1;
        }
    }
    return -1;
}

static size_t page_size(size_t bytes) {
    return bytes >= LEAST_FOR_HUGE_PAGES ? VIV_HUGE_PAGE : (size_t)sysconf(_SC_PAGESIZE);
}

static bool reserve(viv_region *region, uint64_t bytes) {
    if (bytes > SIZE_MAX - VIV_HUGE_PAGE) {
        return false;
    }
    size_t page = page_size((size_t)bytes);
    char *mapping = mmap(NULL, (size_t)bytes + page, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapping == MAP_FAILED) {
        return false;
    }
    *region = (viv_region){mapping + (0 - (uintptr_t)mapping) % page, (size_t)bytes, mapping};
    if (page == VIV_HUGE_PAGE) {
        viv_os_prefer_huge_pages(region->start, region->bytes);
    }
    return true;
}

bool viv_region_new(viv_region *region) {
    return reserve(region, FIRST_BYTES);
}

void viv_region_free(viv_region *region) {
    if (region->mapping != NULL) {
        munmap(region->mapping, region->bytes + page_size(region->bytes));
    }
    *region = (viv_region){0};
}

bool viv_region_fit(viv_region *region, uint64_t needed, uint64_t most) {
    if (needed <= region->bytes || region->bytes != FIRST_BYTES) {
        return needed <= region->bytes;
    }
    viv_region large = {0};
    uint64_t bytes = most;
    while (bytes >= needed && !reserve(&large, bytes)) {
        bytes /= 2;
    }
    if (bytes < most) {
        viv_region_free(&large);
        bytes /= SCARCE_SHARE;
    }
    if (large.start == NULL && (bytes < needed || !reserve(&large, bytes))) {
        return false;
    }
    memcpy(large.start, region->start, region->bytes);
    viv_region_free(region);
    *region = large;
    return true;
}

void viv_region_shrink(const viv_region *region, size_t kept) {
    size_t end = (size_t)viv_round_up((int64_t)kept, (int64_t)page_size(region->bytes));
    if (end < region->bytes) {
        madvise(region->start + end, region->bytes - end, MADV_DONTNEED);
    }
}
