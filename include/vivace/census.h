/* A census: what random soups leave on the plane.
 *
 * search.h explains units and workers, and docs/census.md the soups and the constellations. */
#ifndef VIVACE_CENSUS_H
#define VIVACE_CENSUS_H

#include <vivace/search.h>

enum {
    VIV_CENSUS_NUMBERING = 1, /* changes whenever a unit's number would mean other results */
    VIV_CENSUS_UNIT_SOUPS = 4000,
    VIV_CENSUS_CANDIDATES = 50,    /* the most that a unit has for each kind of record */
    VIV_CENSUS_LARGEST_SOUP = 4096 /* the width and the height of one that is given */
};

/* Past this, a census would go on into the soups of the next seed. */
#define VIV_CENSUS_MAX_SOUPS (UINT64_C(1) << 44)

typedef struct viv_census {
    uint64_t soups, seed;
} viv_census;

/* Zeros, or NULL for the whole struct, mean asymmetric 16x16 soups of B3/S23. What the fields point
 * to must outlive a counter. */
typedef struct viv_census_options {
    const viv_rule *rule; /* isotropic, with two states and without B0 */
    const char *symmetry; /* Catagolue's name, such as "D4_+2" or "8x32" */
    /* In place of the seed: soup n is Catagolue's for this text with n after it. */
    const char *root;
    /* In place of the seed, the symmetry and the root: a pattern for each soup, as a text in any
     * format. Only its live cells count. */
    const char *const *given;
} viv_census_options;

VIV_API uint64_t viv_census_units(viv_census census);
/* Soup number `index`, from 0, without options. With a symmetry, it is made from this one's seed.
 */
VIV_API viv_soup viv_census_soup(viv_census census, uint64_t index);
/* Soup number `index` under the options. */
VIV_API viv_status viv_census_pattern(viv_pattern **soup, viv_census census,
                                      const viv_census_options *options, uint64_t index,
                                      viv_error *error);

/* "C1", "C2_1" and so on; NULL past the last. */
VIV_API const char *viv_soup_symmetry_name(int index);
/* Makes one soup of B3/S23: Catagolue's for the `id`, which is a root and a number; or if that is
 * NULL, the one for the seed. */
VIV_API viv_status viv_symmetric_soup(viv_pattern **soup, const char *symmetry, const char *id,
                                      uint64_t seed, viv_error *error);

typedef enum viv_ash_kind {
    VIV_ASH_OBJECT,
    VIV_ASH_CONSTELLATION,
    VIV_ASH_UNSETTLED, /* a whole soup, with a row of its own */
    /* Each of these is a soup that may hold a record. Its code is its number. */
    VIV_ASH_METHUSELAH, /* `count` is at least its lifespan, which viv_analyse can give exactly */
    VIV_ASH_DIEHARD,    /* likewise, for a soup that leaves nothing */
    VIV_ASH_LARGE       /* `count` is the population of its objects, as their apgcodes show them */
} viv_ash_kind;

/* A row of a soup census; analysis.h's viv_census_row belongs to one pattern instead. Rows of
 * several units join by adding their counts and keeping the lowest sample. */
typedef struct viv_ash_row {
    viv_ash_kind kind;
    /* An apgcode, or Catagolue's name for something that grows. For a soup that did not settle,
     * "growing_" or "unknown_" and the soup's seed, or its number if it has none. */
    const char *code;
    uint64_t count;
    uint64_t sample; /* the first soup that holds it */
} viv_ash_row;

/* The row lives until this returns. Any status but VIV_OK ends the unit. */
typedef viv_status viv_ash_visitor(void *context, const viv_ash_row *row, viv_error *error);

typedef struct viv_counter viv_counter;

/* Fails, with the reason, if a counter would refuse the options or the first few soups explode.
 * Call it once before a census of an untried rule, since a soup that explodes is slow to count. */
VIV_API viv_status viv_census_check(viv_census census, const viv_census_options *options,
                                    const viv_worker_options *worker, viv_error *error);
/* VIV_SEARCH_CUDA refuses other rules than B3/S23, and soups that are given. A GPU gives the CPU's
 * rows, but it has its own bounds on lifespans, and so its own candidates for those records. */
VIV_API viv_status viv_counter_open(viv_counter **counter, viv_census census,
                                    const viv_census_options *options,
                                    const viv_worker_options *worker, viv_error *error);
/* A counter without options. It gives no records, and no objects of a soup that does not settle. */
VIV_API viv_status viv_counter_new(viv_counter **counter, viv_census census,
                                   const viv_worker_options *options, viv_error *error);
VIV_API void viv_counter_free(viv_counter *counter);
/* The name of the GPU that it runs on, or NULL. */
VIV_API const char *viv_counter_gpu(const viv_counter *counter);
/* Why `auto` passed over a GPU that it found, or NULL. */
VIV_API const char *viv_counter_notice(const viv_counter *counter);
/* Visits the unit's rows, in a fixed order, and says how many soups it had. */
VIV_API viv_status viv_counter_run(viv_counter *counter, uint64_t unit, viv_ash_visitor *visit,
                                   void *context, uint64_t *soups, viv_error *error);
/* Does the same for any `count` soups from number `first` on. */
VIV_API viv_status viv_counter_run_soups(viv_counter *counter, uint64_t first, uint64_t count,
                                         viv_ash_visitor *visit, void *context, viv_error *error);

#endif
