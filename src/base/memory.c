#include "base/memory.h"

#include "base/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    CACHE_LINE = 64,
    HUGE_PAGE = 2 << 20
};

/* 0 if the file is missing or says "max". */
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

uint64_t viv_default_memory(void) {
    static const char *const container_limits[] = {"/sys/fs/cgroup/memory.max",
                                                   "/sys/fs/cgroup/memory/memory.limit_in_bytes"};
    uint64_t total = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    for (size_t i = 0; i < sizeof container_limits / sizeof *container_limits; i++) {
        uint64_t limit = read_limit(container_limits[i]);
        if (limit != 0 && limit < total) {
            total = limit;
        }
    }
    return total / 4 * 3;
}

viv_limits viv_limits_resolve(const viv_limits *limits) {
    viv_limits resolved = limits != NULL ? *limits : (viv_limits){0};
    if (resolved.memory == 0) {
        resolved.memory = viv_default_memory();
    }
    return resolved;
}

const char *viv_bytes_text(double bytes, char text[VIV_BYTES_TEXT_SIZE]) {
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    size_t unit = 0;
    while (bytes >= 1000 && unit + 1 < sizeof units / sizeof *units) {
        bytes /= 1024;
        unit++;
    }
    snprintf(text, VIV_BYTES_TEXT_SIZE, "%.3g %s", bytes, units[unit]);
    return text;
}

viv_status viv_check_budget(double bytes, uint64_t budget, const char *what, viv_error *error) {
    if (bytes <= (double)budget) {
        return VIV_OK;
    }
    char needed[VIV_BYTES_TEXT_SIZE];
    char allowed[VIV_BYTES_TEXT_SIZE];
    return VIV_FAIL(error, VIV_ERR_MEMORY, "%s needs %s, but the memory budget is %s", what,
                    viv_bytes_text(bytes, needed), viv_bytes_text((double)budget, allowed));
}

viv_status viv_block_new(viv_block *block, size_t bytes, viv_error *error) {
    bool huge = bytes >= HUGE_PAGE;
    size_t alignment = huge ? HUGE_PAGE : CACHE_LINE;
    /* calloc, unlike aligned_alloc and memset, leaves fresh pages untouched until they are used. */
    char *allocation = calloc(bytes + alignment, 1);
    if (allocation == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    block->allocation = allocation;
    block->start = allocation + (alignment - (uintptr_t)allocation % alignment);
    if (huge) {
        madvise(block->start, bytes, MADV_HUGEPAGE);
    }
    return VIV_OK;
}

void viv_block_free(viv_block *block) {
    free(block->allocation);
    *block = (viv_block){0};
}
