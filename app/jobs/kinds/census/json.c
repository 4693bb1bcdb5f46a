/* A census as one line of JSON. docs/searches.md lists its keys. */
#include "jobs/kinds/census/census.h"

#include <stdlib.h>

static json_t *soup_in_json(const ash_table *ash, uint64_t index) {
    char *name = soup_name(ash->parameters, index);
    json_t *text = json_string(name);
    sqlite3_free(name);
    return text;
}

/* These three give NULL if there is no memory, which json_pack() takes as a failure. */
static json_t *whole_or_null(json_t *value, int failed) {
    json_decref(failed ? value : NULL);
    return failed ? NULL : value;
}

static json_t *by_code(const ash_table *ash, viv_ash_kind kind, bool gives_samples) {
    json_t *object = json_object();
    int failed = 0;
    for (size_t i = ash->starts[kind]; i < ash->starts[kind + 1]; i++) {
        const viv_ash_row *row = &ash->rows.at[i];
        failed |= json_object_set_new(object, row->code,
                                      gives_samples ? soup_in_json(ash, row->sample)
                                                    : json_integer((json_int_t)row->count));
    }
    return whole_or_null(object, failed);
}

/* Lists records, with their counts under the key; or without a key, all the soups by their names.
 */
static json_t *list_soups(const ash_table *ash, viv_ash_kind kind, const char *key) {
    json_t *list = json_array();
    int failed = 0;
    for (size_t i = 0; i < ash_table_count(ash, kind) && (key == NULL || i < MOST_RECORDS); i++) {
        const viv_ash_row *row = &ash->rows.at[ash->starts[kind] + i];
        json_t *soup = soup_in_json(ash, row->sample);
        failed |= json_array_append_new(
            list,
            key != NULL ? json_pack("{so sI}", "soup", soup, key, (json_int_t)row->count) : soup);
    }
    return whole_or_null(list, failed);
}

viv_status census_print_json(job_store *store, const gallery_request *request, FILE *to,
                             viv_error *error) {
    LOCAL_ASH_TABLE(ash);
    VIV_TRY(ash_table_load(&ash, store, error));
    VIV_TRY(ash_table_find_records(&ash, MOST_RECORDS, &request->limits, error));
    const viv_census_options *options = &ash.request.options;
    bool has_seed = options->root == NULL && options->given == NULL;
    const char *symmetry = options->symmetry != NULL ? options->symmetry : "C1";
    char rule[VIV_RULE_TEXT_SIZE];
    json_auto_t *all = json_pack(
        "{sI ss? so so so so ss ss ss? s{sI so so so}}", "soups", (json_int_t)ash.soups, "seed",
        has_seed ? text_in(ash.parameters, "seed") : NULL, "objects",
        by_code(&ash, VIV_ASH_OBJECT, false), "samples", by_code(&ash, VIV_ASH_OBJECT, true),
        "constellations", by_code(&ash, VIV_ASH_CONSTELLATION, false), "unsettled",
        list_soups(&ash, VIV_ASH_UNSETTLED, NULL), "rule",
        viv_rule_text(ash.request.rule, (viv_grid){0}, rule), "symmetry",
        options->given != NULL ? "stdin" : symmetry, "root", options->root, "records", "soups",
        (json_int_t)ash.soups_for_records, "methuselahs",
        list_soups(&ash, VIV_ASH_METHUSELAH, "lifespan"), "diehards",
        list_soups(&ash, VIV_ASH_DIEHARD, "lifespan"), "largest",
        list_soups(&ash, VIV_ASH_LARGE, "population"));
    /* The line is made first, so that running out of memory prints no part of it. */
    char *line = json_dumps(all, 0);
    if (line == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    fprintf(to, "%s\n", line);
    free(line);
    return VIV_OK;
}
