/* These calls differ from one system to the next. linux.c and web.c have them, and also viv_now and
 * viv_default_threads. Both systems share posix_file.c, for base/file.h. */
#ifndef VIV_BASE_OS_OS_H
#define VIV_BASE_OS_OS_H

#include <vivace/base.h>

enum {
    VIV_HUGE_PAGE = 2 << 20
};

/* Gives the bytes of memory that this machine or container has. */
uint64_t viv_os_memory(void);
/* Hands the pages of freed blocks back to the system, where the C library would keep them. */
void viv_os_return_freed_memory(void);
void viv_os_prefer_huge_pages(void *start, size_t bytes);
/* Gives the number of the core that the calling thread is on. */
int viv_os_current_core(void);
/* Gives the descriptor that a path such as /dev/fd/1 stands for, or -1. */
int viv_os_descriptor_named(const char *path);

/* Loads a function from machine code, or on the web from a module. Its memory is never writable and
 * executable at once. Gives NULL if the system forbids new code, or has no room. */
typedef void viv_os_function(void);
viv_os_function *viv_os_load_code(const void *code, size_t bytes);
void viv_os_unload_code(viv_os_function *loaded, size_t bytes);

/* A region is address space that is set aside, and takes memory only where it is touched, so that a
 * large array in it grows without a copy and never needs its size twice. It starts small, which
 * keeps short runs cheap, and moves once, when it outgrows that. */
typedef struct viv_region {
    char *start; /* zeroed, and on a page boundary */
    size_t bytes;
    void *mapping;
} viv_region;

/* This and viv_region_fit give false if there is no address space. */
bool viv_region_new(viv_region *region);
void viv_region_free(viv_region *region);
/* Makes the region hold `needed` bytes, of the `most` that it may ever need. */
bool viv_region_fit(viv_region *region, uint64_t needed, uint64_t most);
/* Gives back the memory after the first `kept` bytes. */
void viv_region_shrink(const viv_region *region, size_t kept);

#endif
