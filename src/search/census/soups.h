/* The cells of a census's soups. docs/census.md describes each symmetry. */
#ifndef VIV_SEARCH_CENSUS_SOUPS_H
#define VIV_SEARCH_CENSUS_SOUPS_H

#include <vivace/census.h>

enum {
    VIV_SOUP_WORDS = 32 /* hold any soup that is not given */
};

typedef struct viv_soups {
    viv_census census;
    viv_census_options options;
    viv_rule rule;
    unsigned symmetries; /* that every soup has, as viv_soup_batch takes them */

    /* Private to soups.c. */
    const struct viv_soup_layout *layout;
    uint64_t words[VIV_SOUP_WORDS];
    viv_bitmap given;
} viv_soups;

/* The options may be NULL. Nothing needs freeing if this fails. */
viv_status viv_soups_start(viv_soups *soups, viv_census census, const viv_census_options *options,
                           viv_error *error);
void viv_soups_free(viv_soups *soups);

/* The words last until the next call. Unless they are given, all soups have the same area. */
viv_status viv_soups_make(viv_soups *soups, uint64_t index, viv_bitmap *cells, viv_error *error);

#endif
