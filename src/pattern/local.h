/* A pattern that belongs to a scope. */
#ifndef VIV_PATTERN_LOCAL_H
#define VIV_PATTERN_LOCAL_H

#include <vivace/pattern.h>

static inline void viv_free_local_pattern(viv_pattern **pattern) {
    viv_pattern_free(*pattern);
}

/* Declares a null pointer, whose pattern is freed on leaving its scope. */
#define VIV_LOCAL_PATTERN(name)                                                                    \
    __attribute__((cleanup(viv_free_local_pattern))) viv_pattern *name = NULL

#endif
