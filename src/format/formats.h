/* The table of formats, and choosing one for output. */
#ifndef VIV_FORMAT_FORMATS_H
#define VIV_FORMAT_FORMATS_H

#include "format/reader.h"
#include "format/writer.h"

typedef struct viv_format_facts {
    const char *name;
    const char *title;   /* for messages */
    const char *endings; /* each between dots */
    bool keeps_rule, keeps_grid, keeps_generation;
    viv_format_reader *read; /* NULL, like `write`, if this build leaves the format out */
    viv_format_writer *write;
} viv_format_facts;

/* The format must not be VIV_FORMAT_AUTO. */
const viv_format_facts *viv_format_facts_of(viv_format format);

/* Fills in the format and gzip from the path, which may be NULL, and the default limits. */
viv_status viv_resolve_write_options(const char *path, const viv_write_options *given,
                                     viv_write_options *options, viv_error *error);

#endif
