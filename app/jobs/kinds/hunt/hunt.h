/* The parts of `hunt_kind`. kind.h says what each does. */
#ifndef VIV_JOBS_KINDS_HUNT_HUNT_H
#define VIV_JOBS_KINDS_HUNT_HUNT_H

#include "jobs/kinds/hunt/find.h"
#include "jobs/kinds/reagents.h"
#include "jobs/report/gallery.h"

/* Plans a hunt from patterns, and writes them into the parameters. Free the plan even if this
 * fails. */
viv_status hunt_plan_with(job_plan *plan, json_t *parameters, const viv_pattern *active,
                          const reagent_list *reagents, const viv_limits *limits, viv_error *error);

void hunt_add_rows(job_store *store, const unit_results *units, size_t count);
void hunt_merge_rows(job_store *store, const upgrade_request *request);
void hunt_check_rows(job_store *store);
viv_status hunt_upgrade(job_store *store, const upgrade_request *request, viv_error *error);
extern const gallery_column HUNT_COLUMNS[];
viv_status hunt_fill_gallery(gallery *shown, job_store *store, const gallery_request *request,
                             viv_error *error);
viv_status hunt_print_json(job_store *store, const gallery_request *request, FILE *to,
                           viv_error *error);

#endif
