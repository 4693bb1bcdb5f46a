/* Filling in the options of a catalyst search (catalysts.h): the built-in catalysts, the limits of
 * any still life, and symmetries by name.
 *
 *     viv_catalyst_builtin(&eater, "eater1", &error);
 *     viv_catalyst_derive(&derived, eater, 0, &error);
 *     options.catalysts = derived.entries;
 *     options.catalyst_count = derived.count;
 */
#ifndef VIVACE_CATALYST_SETUP_H
#define VIVACE_CATALYST_SETUP_H

#include <vivace/catalysts.h>

enum {
    VIV_CATALYST_MAX_ENTRIES = 8, /* that are derived for one still life */
    VIV_SWEEP_USUAL_RADIUS = 6,
    VIV_SWEEP_MAX_RADIUS = 100
};

/* Counts the built-in catalysts from 0, and gives NULL after the last. */
VIV_API const char *viv_catalyst_name(size_t index);
/* The built-in catalyst's own name, however `name` spells it (as in builtin.h); or NULL. */
VIV_API const char *viv_catalyst_called(const char *name);
/* The name of the built-in catalyst with just these cells, moved, turned or mirrored; or NULL. */
VIV_API const char *viv_catalyst_with_cells(const viv_pattern *pattern);
/* The header has its name. The error for an unknown name suggests a near one. */
VIV_API viv_status viv_catalyst_builtin(viv_pattern **still_life, const char *name,
                                        viv_error *error);

/* The entries for one still life in a search's list. Each stands for one way of using it. */
typedef struct viv_derived_catalyst {
    viv_catalyst entries[VIV_CATALYST_MAX_ENTRIES];
    viv_pattern *fixed[VIV_CATALYST_MAX_ENTRIES]; /* what the entries point to */
    size_t count;                                 /* at least 1 */
} viv_derived_catalyst;

/* Finds a still life's recovery time and fixed cells by seeded trials, which give the same on every
 * machine. A built-in catalyst, in any place and orientation, needs none. If `recovery` is not 0,
 * it is every entry's recovery time; if it is longer than any that the trials saw, nothing is
 * fixed. Trials can miss the one rare use for which a large catalyst was made, so give its time
 * then.
 *
 * The entries point to `still_life`, which must outlive them. A pattern that is empty, too large or
 * not a still life is refused. */
VIV_API viv_status viv_catalyst_derive(viv_derived_catalyst *derived, const viv_pattern *still_life,
                                       int recovery, viv_error *error);
/* Frees the patterns in `fixed`. To keep one, set it to NULL first. */
VIV_API void viv_derived_catalyst_free(viv_derived_catalyst *derived);

/* What the name of a symmetry says. */
typedef struct viv_symmetry_group {
    unsigned group; /* as in viv_catalyst_symmetry, so 0 for C1 */
    /* The centre that CatForce means by the name, at twice its coordinates. Each is 0 or -1. */
    viv_point centre;
    /* A sweep keeps to that centre's parities, as for C2_4 or C2even. It is false for C2. */
    bool fixes_parity;
} viv_symmetry_group;

/* Reads CatForce's and Catagolue's names, in any case. The error suggests a near one. */
VIV_API viv_status viv_symmetry_group_parse(const char *name, viv_symmetry_group *symmetry,
                                            viv_error *error);

typedef struct viv_sweep_options {
    int radius; /* in cells from the middle of the pattern's bounding box, on both axes */
    /* Set this if an area or a filter tells apart centres that the pattern's own symmetry makes
     * equivalent. Otherwise only one of those is listed. */
    bool keeps_equivalents;
} viv_sweep_options;

/* Lists the centres, nearest first, about which each image of the pattern either is the pattern or
 * does not touch it. No two give the same images. It fails if there is none. Release `*centres`
 * with free(). */
VIV_API viv_status viv_symmetry_sweep(viv_point **centres, size_t *count, const viv_pattern *active,
                                      viv_symmetry_group symmetry, viv_sweep_options options,
                                      viv_error *error);
/* Whether the pattern is its own image under the whole group, about a centre that the name allows.
 * If so, this sets `centre`. */
VIV_API bool viv_symmetry_centre_of(const viv_pattern *active, viv_symmetry_group symmetry,
                                    viv_point *centre);

#endif
