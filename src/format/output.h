/* Writing cells that may be too many to hold as one pattern. */
#ifndef VIV_FORMAT_OUTPUT_H
#define VIV_FORMAT_OUTPUT_H

#include <vivace/format.h>

/* Makes a pattern of the cells in `area`. VIV_ERR_MEMORY makes the writer ask for smaller areas. */
typedef viv_status viv_crop_function(void *context, viv_rect area, viv_pattern **part,
                                     viv_error *error);

typedef struct viv_output_cells {
    const viv_header *header;
    viv_rect bounds; /* with any marks */
    viv_count population;
    const viv_pattern *whole; /* NULL if the cells come in parts, from `crop` */
    viv_crop_function *crop;
    void *context;
} viv_output_cells;

viv_output_cells viv_output_cells_of(const viv_pattern *pattern);

/* These work as viv_write_file and viv_write_descriptor do. */
viv_status viv_write_cells_to_file(const viv_output_cells *cells, const char *path,
                                   const viv_write_options *options, viv_error *error);
viv_status viv_write_cells_to_descriptor(const viv_output_cells *cells, int descriptor,
                                         const char *name, const viv_write_options *options,
                                         viv_error *error);

#endif
