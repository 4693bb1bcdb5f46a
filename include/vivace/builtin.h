/* Well-known patterns of B3/S23, by name. docs/names.md describes them.
 *
 * Case, spaces, hyphens, underscores and apostrophes in a name do not matter, and common other
 * names work too: "Honey Farm", "honeyfarm" and "hive". Each pattern's top-left corner is (0, 0).
 */
#ifndef VIVACE_BUILTIN_H
#define VIVACE_BUILTIN_H

#include <vivace/analysis.h>
#include <vivace/format.h>

/* The error for an unknown name suggests a near one. */
VIV_API viv_status viv_builtin(viv_pattern **pattern, const char *name, viv_error *error);
/* Reads what a user means by `input`, as the command line does: a file, "-" for standard input, a
 * built-in name, an apgcode or RLE text. A file wins over a name. */
VIV_API viv_status viv_read_input(viv_pattern **pattern, const char *input,
                                  const viv_limits *limits, viv_error *error);
/* The same for an input that may hold many patterns. */
VIV_API viv_status viv_collection_open_input(viv_collection **collection, const char *input,
                                             const viv_limits *limits, viv_error *error);
/* Counts from 0, and gives NULL after the last. */
VIV_API const char *viv_builtin_name(size_t index);
/* The name of the object with this apgcode, or NULL. */
VIV_API const char *viv_builtin_with_apgcode(const char *apgcode);
/* The same under any rule. It is NULL unless that is B3/S23, with or without marks, since only
 * there is the code sure to be that object. `apgcode` may be NULL. */
VIV_API const char *viv_builtin_under(viv_rule rule, const char *apgcode);
/* The name of the pattern with just these cells, moved, turned or mirrored; or NULL. */
VIV_API const char *viv_builtin_with_cells(const viv_pattern *pattern);
/* The name of a pattern that has been analysed, or NULL. Besides what those two find, it knows a
 * gun, rake or puffer in its other phases, and a reflector or conduit with any gliders and
 * Herschels beside it. */
VIV_API const char *viv_builtin_with_analysis(const viv_pattern *pattern,
                                              const viv_analysis *analysis);

typedef struct viv_builtin_facts {
    const char *name;        /* "koks-galaxy" */
    const char *title;       /* "Kok's galaxy" */
    const char *other_names; /* with ", " between them; may be "" */
    const char *category;    /* "still life", "oscillator", "gun", "conduit" and so on */
    const char *discoverer;  /* in UTF-8; NULL if none is recorded */
    int year;                /* of its discovery; 0 if none is recorded */
} viv_builtin_facts;

/* Facts last as long as the program. They are in the order of viv_builtin_name. */
VIV_API const viv_builtin_facts *viv_builtin_facts_at(size_t index);
/* NULL if no pattern has that name, or if `name` is NULL. */
VIV_API const viv_builtin_facts *viv_builtin_facts_of(const char *name);

#endif
