/* Running a hunt, and keeping its finds as lines of text. */
#ifndef VIV_TESTS_CRAWLERS_HAUL_H
#define VIV_TESTS_CRAWLERS_HAUL_H

#include "support/support.h"

typedef struct haul {
    char **lines;
    size_t count, capacity;
    viv_hunt_tally tally;
} haul;

/* A built-in name, or RLE. */
viv_pattern *pattern_called(const char *text);
/* `reagents` are such texts, between commas; NULL for the twenty. */
viv_status try_hunt(viv_hunt **hunt, const char *active, const char *reagents,
                    viv_hunt_options options);
viv_hunt *new_hunt(const char *active, const char *reagents, viv_hunt_options options);

/* "active reagent x y period dx dy transform cycles". */
void haul_add(haul *all, const viv_reaction *reaction, int cycles);
/* Sorts the lines, and drops repeats. */
void haul_sort(haul *all);
/* Runs one unit in `every`, and sorts the finds. */
haul haul_in(const viv_hunt *hunt, viv_worker_options options, uint64_t every);
void haul_free(haul *all);

/* A failure prints the first line that is missing. */
void assert_haul_holds(const haul *all, const haul *part);

#endif
