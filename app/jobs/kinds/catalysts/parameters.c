/* One table for each struct serves both ways. A pattern is written as [x, y, "RLE body"], with its
 * name after that if it has one. Below the top level, a field that is zero is left out. */
#include "jobs/kinds/catalysts/parameters.h"

#include <vivace/format.h>

#include "base/error.h"
#include "jobs/kinds/reagents.h"
#include "jobs/kinds/text.h"
#include "pattern/isometry.h"
#include "search/reaction/small_pattern.h"

#include <inttypes.h>
#include <stddef.h>
#include <stdlib.h>

enum {
    FARTHEST = 1 << 30,
    LONGEST_LIST = 100000
};

typedef struct field {
    const char *name; /* NULL ends a table */
    enum {
        FIELD_INT, /* or an unsigned or an enum */
        FIELD_INT64,
        FIELD_BOOL,
        FIELD_CELLS,
        FIELD_NAMED_CELLS,
        FIELD_LIST
    } type;
    size_t offset;
    /* A list is a pointer to its items, and a size_t that counts them. */
    size_t count_offset, item_bytes;
    const struct field *item;
} field;

#define VALUE(owner, key, kind, member) {key, kind, .offset = offsetof(owner, member)},
#define LIST(owner, key, member, count, item_type, fields)                                         \
    {key, FIELD_LIST, offsetof(owner, member), offsetof(owner, count), sizeof(item_type), fields},

/* clang-format off */
static const field POINT[] = {
    VALUE(viv_point, "x", FIELD_INT64, x)
    VALUE(viv_point, "y", FIELD_INT64, y)
    {0}};

static const field TEST[] = {
    VALUE(viv_cell_test, "alive", FIELD_CELLS, alive)
    VALUE(viv_cell_test, "dead", FIELD_CELLS, dead)
    {0}};

static const field CATALYST[] = {
    VALUE(viv_catalyst, "cells", FIELD_NAMED_CELLS, cells)
    VALUE(viv_catalyst, "recovery", FIELD_INT, recovery)
    VALUE(viv_catalyst, "fixed", FIELD_CELLS, fixed)
    VALUE(viv_catalyst, "orientations", FIELD_INT, orientations)
    VALUE(viv_catalyst, "quota", FIELD_INT, quota)
    VALUE(viv_catalyst, "needed", FIELD_BOOL, is_needed)
    VALUE(viv_catalyst, "anchored", FIELD_BOOL, has_anchor)
    VALUE(viv_catalyst, "anchor-x", FIELD_INT64, anchor.x)
    VALUE(viv_catalyst, "anchor-y", FIELD_INT64, anchor.y)
    VALUE(viv_catalyst, "contact-cells", FIELD_CELLS, contact_cells)
    LIST(viv_catalyst, "approaches", approaches, approach_count, viv_cell_test, TEST)
    LIST(viv_catalyst, "forbidden", forbidden, forbidden_count, viv_cell_test, TEST)
    LIST(viv_catalyst, "avoided", avoided, avoided_count, viv_cell_test, TEST)
    {0}};

static const field FILTER[] = {
    VALUE(viv_catalyst_filter, "alive", FIELD_NAMED_CELLS, cells.alive)
    VALUE(viv_catalyst_filter, "dead", FIELD_CELLS, cells.dead)
    VALUE(viv_catalyst_filter, "anywhere", FIELD_BOOL, is_anywhere)
    VALUE(viv_catalyst_filter, "alternative", FIELD_BOOL, is_alternative)
    VALUE(viv_catalyst_filter, "from", FIELD_INT, from)
    VALUE(viv_catalyst_filter, "to", FIELD_INT, to)
    VALUE(viv_catalyst_filter, "when", FIELD_INT, when)
    VALUE(viv_catalyst_filter, "survival", FIELD_INT, survival)
    VALUE(viv_catalyst_filter, "limits-junk", FIELD_BOOL, limits_junk)
    VALUE(viv_catalyst_filter, "junk", FIELD_INT, junk)
    {0}};

#define EACH_PARAMETER(VALUE, LIST)                                                                \
    VALUE(catalyst_request, "active", FIELD_CELLS, active)                                         \
    VALUE(catalyst_request, "given", FIELD_CELLS, given)                                           \
    LIST(catalyst_request, "catalysts", options.catalysts, options.catalyst_count, viv_catalyst,   \
         CATALYST)                                                                                 \
    VALUE(catalyst_request, "count", FIELD_INT, options.count)                                     \
    VALUE(catalyst_request, "least", FIELD_INT, options.least)                                     \
    VALUE(catalyst_request, "transparent", FIELD_INT, options.transparent)                         \
    VALUE(catalyst_request, "limited", FIELD_INT, options.limited)                                 \
    VALUE(catalyst_request, "only-marked-transparent", FIELD_BOOL,                                 \
          options.only_marked_transparent)                                                         \
    VALUE(catalyst_request, "contact-from", FIELD_INT, options.first_contact_from)                 \
    VALUE(catalyst_request, "contact-to", FIELD_INT, options.first_contact_to)                     \
    VALUE(catalyst_request, "gens", FIELD_INT, options.generations)                                \
    VALUE(catalyst_request, "stable", FIELD_INT, options.stable)                                   \
    VALUE(catalyst_request, "run-includes-contact", FIELD_BOOL, options.run_includes_contact)      \
    VALUE(catalyst_request, "group", FIELD_INT, options.symmetry.group)                            \
    LIST(catalyst_request, "centres", options.symmetry.centres, options.symmetry.centre_count,     \
         viv_point, POINT)                                                                         \
    VALUE(catalyst_request, "rescues", FIELD_INT, options.rescues)                                 \
    VALUE(catalyst_request, "skips-glider-eaters", FIELD_BOOL, options.skips_glider_eaters)        \
    VALUE(catalyst_request, "window", FIELD_INT, options.window)                                   \
    VALUE(catalyst_request, "rest", FIELD_INT, options.longest_rest)                               \
    VALUE(catalyst_request, "transparent-must-vanish", FIELD_BOOL, options.transparent_must_vanish) \
    VALUE(catalyst_request, "stationary-time", FIELD_INT, options.stationary_time)                 \
    VALUE(catalyst_request, "stationary-cells", FIELD_INT, options.stationary_cells)               \
    VALUE(catalyst_request, "area", FIELD_CELLS, options.area)                                     \
    VALUE(catalyst_request, "fit-width", FIELD_INT, options.fit_width)                             \
    VALUE(catalyst_request, "fit-height", FIELD_INT, options.fit_height)                           \
    VALUE(catalyst_request, "kept-alive", FIELD_CELLS, options.kept.alive)                         \
    VALUE(catalyst_request, "kept-dead", FIELD_CELLS, options.kept.dead)                           \
    LIST(catalyst_request, "filters", options.filters, options.filter_count, viv_catalyst_filter,  \
         FILTER)

#define ONLY_KEY(owner, key, ...) {key, .type = PARAMETER_OTHER},

static const field REQUEST[] = {EACH_PARAMETER(VALUE, LIST) {0}};
const job_parameter CATALYST_PARAMETERS[] = {EACH_PARAMETER(ONLY_KEY, ONLY_KEY) {0}};
/* clang-format on */

static viv_status check_cells(const viv_pattern *pattern, const char *key, viv_error *error) {
    const viv_header *header = viv_pattern_header(pattern);
    viv_rect bounds = viv_pattern_bounds(pattern);
    char what[80];
    snprintf(what, sizeof what, "the pattern '%.60s'",
             header->name[0] != '\0' ? header->name : key);
    VIV_TRY(viv_check_search_rule(pattern, viv_rule_life(), what, error));
    if (bounds.width > LONGEST_STORED_SIDE || bounds.height > LONGEST_STORED_SIDE ||
        llabs(bounds.x) > FARTHEST || llabs(bounds.y) > FARTHEST) {
        return VIV_FAIL(error, VIV_ERR_LIMIT,
                        "%s is too large, or too far away: it is %" PRId64 "x%" PRId64
                        " at (%" PRId64 ", %" PRId64 ")",
                        what, bounds.width, bounds.height, bounds.x, bounds.y);
    }
    return VIV_OK;
}

static viv_status write_cells(json_t **value, const viv_pattern *pattern, const field *it,
                              viv_error *error) {
    if (pattern == NULL) {
        *value = json_null();
        return VIV_OK;
    }
    char *body = NULL;
    VIV_TRY(check_cells(pattern, it->name, error));
    VIV_TRY(rle_body_of(pattern, &body, error));
    viv_rect bounds = viv_pattern_bounds(pattern);
    const char *name = viv_pattern_header(pattern)->name;
    *value = json_pack("[IIss*]", (json_int_t)bounds.x, (json_int_t)bounds.y, body,
                       it->type == FIELD_NAMED_CELLS && name[0] != '\0' ? name : NULL);
    free(body);
    return VIV_OK;
}

static bool is_zero(const json_t *value) {
    return json_is_null(value) || json_is_false(value) ||
           (json_is_integer(value) && json_integer_value(value) == 0) ||
           (json_is_array(value) && json_array_size(value) == 0);
}

/* NOLINTNEXTLINE(misc-no-recursion): The tables are three deep. */
static viv_status write_fields(json_t *object, const char *owner, const field *fields,
                               viv_error *error) {
    for (const field *it = fields; it->name != NULL; it++) {
        const void *member = owner + it->offset;
        json_auto_t *value = NULL;
        if (it->type == FIELD_LIST) {
            value = json_array();
            for (size_t i = 0; i < *(const size_t *)(owner + it->count_offset); i++) {
                const char *item = *(const char *const *)member + i * it->item_bytes;
                if (json_array_append_new(value, json_object()) != 0) {
                    return VIV_FAIL_MEMORY(error);
                }
                VIV_TRY(write_fields(json_array_get(value, i), item, it->item, error));
            }
        } else if (it->type == FIELD_CELLS || it->type == FIELD_NAMED_CELLS) {
            VIV_TRY(write_cells(&value, *(const viv_pattern *const *)member, it, error));
        } else {
            value = it->type == FIELD_BOOL  ? json_boolean(*(const bool *)member)
                    : it->type == FIELD_INT ? json_integer(*(const int *)member)
                                            : json_integer(*(const int64_t *)member);
        }
        if ((fields == REQUEST || !is_zero(value)) && json_object_set(object, it->name, value)) {
            return VIV_FAIL_MEMORY(error);
        }
    }
    return VIV_OK;
}

viv_status parameters_write(json_t **parameters, const catalyst_request *request,
                            viv_error *error) {
    *parameters = json_object();
    return write_fields(*parameters, (const char *)request, REQUEST, error);
}

static viv_status refuse(const char *key, viv_error *error) {
    return VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                    "it has a value for %.60s that this vivace does not know", key);
}

static viv_status read_cells(const viv_pattern **pattern, catalyst_request *request, json_t *value,
                             const char *key, viv_error *error) {
    json_int_t x = 0;
    json_int_t y = 0;
    const char *body = NULL;
    viv_header header = {.rule = viv_rule_life()};
    if (json_is_null(value)) {
        return VIV_OK;
    }
    if (json_unpack(value, json_array_size(value) == 4 ? "[IIss]" : "[IIs!]", &x, &y, &body,
                    &header.name) != 0 ||
        (!is_rle_body(body) && strcmp(body, "!") != 0) || x < -FARTHEST || x > FARTHEST ||
        y < -FARTHEST || y > FARTHEST) {
        return refuse(key, error);
    }
    viv_pattern *read = NULL;
    viv_pattern *placed = NULL;
    VIV_TRY(body[0] == '!' ? viv_pattern_from_cells(&read, NULL, 0, NULL, &PATTERN_LIMITS, error)
                           : viv_read_text(&read, body, strlen(body), key, &PATTERN_LIMITS, error));
    viv_point shift =
        viv_point_subtract((viv_point){x, y}, viv_corner_of(viv_pattern_bounds(read)));
    viv_status status = viv_pattern_derive(&placed, read, shift.x, shift.y, &header, error);
    viv_pattern_free(read);
    VIV_TRY(status);
    VIV_TRY(request_keep(request, placed, error));
    *pattern = placed;
    return check_cells(placed, key, error);
}

static viv_status read_value(void *member, const field *it, catalyst_request *request,
                             json_t *value, viv_error *error) {
    json_int_t number = json_integer_value(value);
    bool is_number = json_is_integer(value) && number >= -FARTHEST && number <= FARTHEST;
    if (it->type == FIELD_CELLS || it->type == FIELD_NAMED_CELLS) {
        return read_cells(member, request, value, it->name, error);
    }
    if (it->type == FIELD_BOOL && json_is_boolean(value)) {
        *(bool *)member = json_is_true(value);
    } else if (it->type == FIELD_INT && is_number) {
        *(int *)member = (int)number;
    } else if (it->type == FIELD_INT64 && is_number) {
        *(int64_t *)member = number;
    } else {
        return refuse(it->name, error);
    }
    return VIV_OK;
}

/* NOLINTNEXTLINE(misc-no-recursion): The tables are three deep. */
static viv_status read_fields(char *owner, const field *fields, catalyst_request *request,
                              json_t *object, viv_error *error) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object, key, value) {
        const field *it = fields;
        while (it->name != NULL && strcmp(it->name, key) != 0) {
            it++;
        }
        size_t count = json_array_size(value);
        if (it->name == NULL ||
            (it->type == FIELD_LIST && (!json_is_array(value) || count > LONGEST_LIST))) {
            return refuse(key, error);
        }
        if (it->type != FIELD_LIST) {
            VIV_TRY(read_value(owner + it->offset, it, request, value, error));
            continue;
        }
        char *items = request_array(request, count, it->item_bytes);
        if (items == NULL) {
            return VIV_FAIL_MEMORY(error);
        }
        *(char **)(owner + it->offset) = items;
        *(size_t *)(owner + it->count_offset) = count;
        for (size_t i = 0; i < count; i++) {
            json_t *item = json_array_get(value, i);
            VIV_TRY(json_is_object(item)
                        ? read_fields(items + i * it->item_bytes, it->item, request, item, error)
                        : refuse(key, error));
        }
    }
    return VIV_OK;
}

viv_status parameters_read(catalyst_request *request, json_t *parameters, viv_error *error) {
    VIV_TRY(read_fields((char *)request, REQUEST, request, parameters, error));
    for (size_t i = 0; i < request->options.catalyst_count; i++) {
        VIV_TRY(request->options.catalysts[i].cells == NULL ? refuse("catalysts", error) : VIV_OK);
    }
    return request->active == NULL ? refuse("active", error) : VIV_OK;
}

static bool differs(const json_t *found, const json_t *wanted, const char *key) {
    return !json_equal(json_object_get(found, key), json_object_get(wanted, key));
}

viv_status parameters_compare(const json_t *found, const json_t *wanted, viv_error *error) {
    /* An option that sets the defaults of others comes before them. The keys that are left out are
     * plain numbers with their options' names, or come only from a file. */
    static const struct {
        const char *key, *words;
    } sources[] = {{"active", "active pattern"},
                   {"given", "--given"},
                   {"catalysts", "list of --catalysts, or of those that may be --transparent"},
                   {"group", "--symmetry"},
                   {"area", "--area"},
                   {"kept-dead", "--clear"},
                   {"filters", "--find, --at or --junk"},
                   {"fit-width", "--fit"},
                   {"fit-height", "--fit"},
                   {"centres", "--centre or --sweep"},
                   {"gens", "--gens"},
                   {"contact-from", "--contact"},
                   {"contact-to", "--contact"},
                   {"rescues", "--rescues"},
                   {"stationary-time", "--stationary"},
                   {"stationary-cells", "--stationary"}};
    if (differs(found, wanted, "skips-glider-eaters")) {
        bool skips = json_is_true(json_object_get(found, "skips-glider-eaters"));
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "it was made %s --all",
                        skips ? "without" : "with");
    }
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
        if (differs(found, wanted, sources[i].key)) {
            return VIV_FAIL(error, VIV_ERR_ARGUMENT, "it was made with another %s",
                            sources[i].words);
        }
    }
    return VIV_OK;
}
