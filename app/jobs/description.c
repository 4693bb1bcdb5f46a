#include "jobs/description.h"

#include "base/error.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

viv_status plan_describe(job_plan *plan, uint64_t units, json_t *parameters, json_t *notes,
                         viv_error *error) {
    plan->description =
        json_pack("{ss si sI sO so}", "kind", plan->kind->name, "numbering", plan->kind->numbering,
                  "units", (json_int_t)units, "parameters", parameters, "notes", notes);
    return plan->description != NULL ? VIV_OK : VIV_FAIL_MEMORY(error);
}

viv_status plan_from_description(job_plan *plan, json_t *description, const job_kind *const *kinds,
                                 const viv_limits *limits, viv_error *error) {
    *plan = (job_plan){0};
    VIV_TRY(description_check(&plan->kind, description, kinds, error));
    VIV_TRY(plan->kind->plan(plan, description_parameters(description), limits, error));
    return plan_match(plan, description, error);
}

viv_status plan_match(const job_plan *plan, const json_t *found, viv_error *error) {
    uint64_t units = description_units(found);
    if (plan->kind->cut != NULL && plan->kind->cut(plan->search, units)) {
        json_integer_set(json_object_get(plan->description, "units"), (json_int_t)units);
    }
    return description_compare(found, plan->description, plan->kind, error);
}

void plan_free(job_plan *plan) {
    json_decref(plan->description);
    if (plan->search != NULL) {
        plan->kind->free_search(plan->search);
    }
}

const char *text_in(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "";
}

json_int_t number_in(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

uint64_t description_units(const json_t *description) {
    return (uint64_t)number_in(description, "units");
}

static bool is_object(const json_t *value) {
    return json_is_object(value);
}

static bool is_seed(const json_t *value) {
    const char *text = json_string_value(value);
    if (json_string_length(value) == 0 || text[strspn(text, "0123456789")] != '\0') {
        return false;
    }
    errno = 0;
    return strtoull(text, NULL, 10) < UINT64_MAX || errno == 0;
}

static bool allows(const job_parameter *known, const json_t *value) {
    uint64_t number = (uint64_t)json_integer_value(value);
    bool has_type = known->type == PARAMETER_NUMBER
                        ? json_is_integer(value) && number >= known->least && number <= known->most
                    : known->type == PARAMETER_SEED ? is_seed(value)
                    : known->type == PARAMETER_SWITCH
                        ? json_is_boolean(value)
                        : known->type == PARAMETER_OTHER || json_is_string(value);
    return has_type && (known->is_known == NULL || known->is_known(value));
}

static viv_status refuse(const char *name, const json_t *value, viv_error *error) {
    if (value == NULL) {
        return VIV_FAIL(error, VIV_ERR_UNSUPPORTED, "it has no value for %s", name);
    }
    char text[300] = "";
    json_dumpb(value, text, sizeof text - 1, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
    return VIV_FAIL(error, VIV_ERR_UNSUPPORTED, "it has %.60s %s, which this vivace does not know",
                    name, text);
}

/* A later version may add keys and values. To pass over one would take its search for another. */
static viv_status check_keys(json_t *object, const job_parameter *keys, viv_error *error) {
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach(object, name, value) {
        const job_parameter *known = keys;
        while (known->name != NULL && strcmp(known->name, name) != 0) {
            known++;
        }
        if (known->name == NULL || !allows(known, value)) {
            return refuse(name, value, error);
        }
    }
    for (const job_parameter *known = keys; known->name != NULL; known++) {
        if (!known->is_optional && json_object_get(object, known->name) == NULL) {
            return refuse(known->name, NULL, error);
        }
    }
    return VIV_OK;
}

viv_status description_check(const job_kind **kind, json_t *description,
                             const job_kind *const *kinds, viv_error *error) {
    static const job_parameter keys[] = {{"kind", .type = PARAMETER_TEXT},
                                         {"numbering", .least = 1, .most = INT32_MAX},
                                         {"units", .most = INT64_MAX},
                                         {"parameters", PARAMETER_OTHER, .is_known = is_object},
                                         {"notes", PARAMETER_OTHER, .is_known = is_object},
                                         {0}};
    for (; *kinds != NULL; kinds++) {
        if (strcmp(text_in(description, "kind"), (*kinds)->name) == 0) {
            *kind = *kinds;
            VIV_TRY(check_keys(description, keys, error));
            return check_keys(description_parameters(description), (*kind)->parameters, error);
        }
    }
    return refuse("kind", json_object_get(description, "kind"), error);
}

viv_status description_check_numbering(const json_t *description, const job_kind *kind,
                                       viv_error *error) {
    json_int_t found = number_in(description, "numbering");
    return found == kind->numbering
               ? VIV_OK
               : VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                          "its units have numbering %lld, and this vivace has %d", found,
                          kind->numbering);
}

static viv_status compare_values(const char *name, const json_t *found, const json_t *wanted,
                                 viv_error *error) {
    if (found == wanted || json_equal(found, wanted)) {
        return VIV_OK;
    }
    char texts[2][300] = {"", ""};
    json_dumpb(found, texts[0], sizeof texts[0] - 1, JSON_ENCODE_ANY);
    json_dumpb(wanted, texts[1], sizeof texts[1] - 1, JSON_ENCODE_ANY);
    if (found == NULL || wanted == NULL) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "it %s %s %s", found != NULL ? "has" : "lacks",
                        name, texts[found == NULL]);
    }
    return VIV_FAIL(error, VIV_ERR_ARGUMENT, "it has %s %s, not %s", name, texts[0], texts[1]);
}

/* A list is named in the plural, and is compared item by item. */
static viv_status compare_parameter(const char *name, const json_t *found, const json_t *wanted,
                                    viv_error *error) {
    if (json_array_size(found) != json_array_size(wanted)) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "it has %zu %s, not %zu", json_array_size(found),
                        name, json_array_size(wanted));
    }
    for (size_t i = 0; i < json_array_size(found); i++) {
        char item[64];
        snprintf(item, sizeof item, "as %.*s %zu", (int)strlen(name) - 1, name, i + 1);
        VIV_TRY(compare_values(item, json_array_get(found, i), json_array_get(wanted, i), error));
    }
    return compare_values(name, found, wanted, error);
}

viv_status description_compare(const json_t *found, const json_t *wanted, const job_kind *kind,
                               viv_error *error) {
    if (strcmp(text_in(found, "kind"), text_in(wanted, "kind")) != 0) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "it is a search of %.40s, not of %.40s",
                        text_in(found, "kind"), text_in(wanted, "kind"));
    }
    VIV_TRY(description_check_numbering(found, kind, error));
    if (kind->compare != NULL) {
        VIV_TRY(
            kind->compare(description_parameters(found), description_parameters(wanted), error));
    }
    for (const job_parameter *it = kind->parameters; it->name != NULL; it++) {
        VIV_TRY(
            compare_parameter(it->name, json_object_get(description_parameters(found), it->name),
                              json_object_get(description_parameters(wanted), it->name), error));
    }
    if (description_units(found) == description_units(wanted)) {
        return VIV_OK;
    }
    return VIV_FAIL(error, VIV_ERR_ARGUMENT,
                    "it has %" PRIu64 " units, not %" PRIu64 ", as another version cut it; a shard "
                    "that starts on a copy of a store keeps its units",
                    description_units(found), description_units(wanted));
}
