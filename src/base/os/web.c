/* A page without special headers has no shared memory, so the module runs on one core. */
#include "base/os/os.h"

#include <emscripten.h>
#include <emscripten/heap.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_BYTES = 1 << 20,
    ALIGNMENT = 64
};

double viv_now(void) {
    return emscripten_get_now() / 1000;
}

int viv_default_threads(void) {
    return 1;
}

uint64_t viv_os_memory(void) {
    return emscripten_get_heap_max();
}

void viv_os_return_freed_memory(void) {}

void viv_os_prefer_huge_pages(void *start, size_t bytes) {
    (void)start;
    (void)bytes;
}

int viv_os_current_core(void) {
    return 0;
}

int viv_os_descriptor_named(const char *path) {
    (void)path;
    return -1;
}

/* A pointer to a function is its place in the module's table. */
/* clang-format off */
EM_JS(viv_os_function *, viv_os_load_code, (const void *code, size_t bytes), {
    try {
        const module = new WebAssembly.Module(HEAPU8.slice(code, code + bytes));
        return addFunction(new WebAssembly.Instance(module, {m: {m: wasmMemory}}).exports["f"]);
    } catch (error) {
        return 0;
    }
})

EM_JS(void, viv_os_unload_code, (viv_os_function *loaded, size_t bytes), {
    removeFunction(loaded);
})
/* clang-format on */

/* A module's mmap takes and clears all the memory at once, so here a region grows by moving. */
static bool grow(viv_region *region, size_t bytes) {
    char *start = aligned_alloc(ALIGNMENT, bytes);
    if (start == NULL) {
        return false;
    }
    if (region->bytes > 0) {
        memcpy(start, region->start, region->bytes);
    }
    memset(start + region->bytes, 0, bytes - region->bytes);
    free(region->mapping);
    *region = (viv_region){start, bytes, start};
    return true;
}

bool viv_region_new(viv_region *region) {
    *region = (viv_region){0};
    return grow(region, FIRST_BYTES);
}

void viv_region_free(viv_region *region) {
    free(region->mapping);
    *region = (viv_region){0};
}

bool viv_region_fit(viv_region *region, uint64_t needed, uint64_t most) {
    (void)most;
    uint64_t bytes = region->bytes;
    while (bytes < needed) {
        bytes *= 2;
    }
    return bytes == region->bytes || (bytes <= SIZE_MAX && grow(region, (size_t)bytes));
}

/* A module cannot give memory back. */
void viv_region_shrink(const viv_region *region, size_t kept) {
    (void)region;
    (void)kept;
}
