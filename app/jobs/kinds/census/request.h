/* A census's parameters: as the library takes them, and as they name its soups for the user. */
#ifndef VIV_JOBS_KINDS_CENSUS_REQUEST_H
#define VIV_JOBS_KINDS_CENSUS_REQUEST_H

#include <vivace/census.h>

#include "jobs/description.h"

extern const job_parameter CENSUS_PARAMETERS[];

viv_census census_of(const json_t *parameters);
viv_rule census_rule(const json_t *parameters);

/* It points into itself and into the parameters, so it must not move or outlive them. */
typedef struct census_request {
    viv_census census;
    viv_rule rule;
    viv_census_options options;
} census_request;

/* Free the request even if this fails. */
viv_status census_request_read(census_request *request, const json_t *parameters, viv_error *error);
void census_request_free(census_request *request);

/* Declares an empty request that is freed on leaving its scope. */
#define LOCAL_CENSUS_REQUEST(name)                                                                 \
    __attribute__((cleanup(census_request_free))) census_request name = {0}

#define REAGENTS_NEED_LIFE "--reagents-out is for hunts, which run only B3/S23"

enum {
    LONGEST_ROOT = 200
};

/* A root is made of letters, digits and these, so that a shell takes it as it is. */
#define ROOT_SIGNS "_-+.,:=%/"
/* RLE without a header needs a live cell, so an empty soup is kept as its apgcode. */
#define EMPTY_SOUP "xs0_0"
bool is_root(const char *text);

/* Release these two with sqlite3_free(). The first gives a soup's seed, its id in Catagolue, or its
 * RLE if it was given. The second gives the command that opens a soup of that name. */
char *soup_name(const json_t *parameters, uint64_t index);
char *soup_command(const json_t *parameters, const char *name);

#endif
