/* A pattern and its analysis, for people and in JSON. */
#ifndef VIV_CLI_DESCRIBE_H
#define VIV_CLI_DESCRIBE_H

#include "cli/report.h"

typedef struct description {
    const viv_pattern *pattern;
    viv_analysis analysis;
    viv_measure last;    /* where the analysis stopped */
    const char *problem; /* why there is no analysis, or NULL */
} description;

void describe_in_words(const description *subject);
void describe_in_json(const description *subject);

#endif
