/* The parts of `census_kind`. kind.h says what each does. */
#ifndef VIV_JOBS_KINDS_CENSUS_CENSUS_H
#define VIV_JOBS_KINDS_CENSUS_CENSUS_H

#include "jobs/kinds/census/ash_table.h"
#include "jobs/report/gallery.h"

#define CHECKSUM_TABLE "CREATE TABLE ash_checksum (checksum INTEGER);"

enum {
    LONGEST_SHOWN_SOUP = 1000 /* a given soup with longer RLE is shown by its number alone */
};

void census_add_rows(job_store *store, const unit_results *units, size_t count);
void census_merge_rows(job_store *store, const upgrade_request *request);
void census_check_rows(job_store *store);
viv_status census_upgrade(job_store *store, const upgrade_request *request, viv_error *error);
extern const gallery_column CENSUS_COLUMNS[];
viv_status census_fill_gallery(gallery *shown, job_store *store, const gallery_request *request,
                               viv_error *error);
viv_status census_print_json(job_store *store, const gallery_request *request, FILE *to,
                             viv_error *error);

#endif
