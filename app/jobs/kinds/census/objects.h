/* What can be told of an object from its code. */
#ifndef VIV_JOBS_KINDS_CENSUS_OBJECTS_H
#define VIV_JOBS_KINDS_CENSUS_OBJECTS_H

#include <stdbool.h>

/* "still life", "oscillator", "spaceship", "growing" or "other". */
const char *object_kind(const char *code);
/* Its common name, or NULL. */
const char *object_name(const char *code);
/* A find is anything but a still life or an oscillator of period 2. */
bool is_find(const char *code);

#endif
