/* Reading a search's parameters from the options that have their names. */
#include "cli/search.h"

#include <inttypes.h>
#include <string.h>

/* Gives NULL if the option was not given. */
static const char *value_of(const char *name, const struct poptOption *table,
                            const cli_arguments *arguments) {
    const char *value = NULL;
    for (; value == NULL && (table->longName != NULL || table->arg != NULL); table++) {
        if (table->longName == NULL) {
            value = value_of(name, table->arg, arguments);
        } else if (strcmp(table->longName, name) == 0) {
            value = arguments->values[table->val];
        }
    }
    return value;
}

int search_read_parameters(json_t **values, const job_parameter *parameters,
                           const struct poptOption *table, const cli_arguments *arguments) {
    *values = json_object();
    for (const job_parameter *it = parameters; it->name != NULL; it++) {
        const char *text = value_of(it->name, table, arguments);
        if (it->is_optional && text == NULL) {
            continue;
        }
        uint64_t number = it->usual;
        char option[64];
        snprintf(option, sizeof option, "--%s", it->name);
        if (it->type == PARAMETER_NUMBER || it->type == PARAMETER_SEED) {
            CLI_TRY(cli_read_count(text, option, it->least, it->most, &number));
        }
        /* A null keeps the key's place in the order, for the kind to fill. */
        json_t *value = it->type == PARAMETER_NUMBER   ? json_integer((json_int_t)number)
                        : it->type == PARAMETER_SEED   ? json_sprintf("%" PRIu64, number)
                        : it->type == PARAMETER_SWITCH ? json_boolean(text != NULL)
                        : it->type == PARAMETER_TEXT && text != NULL ? json_string_nocheck(text)
                                                                     : json_null();
        if (json_object_set_new(*values, it->name, value) != 0) {
            return CLI_FAIL(EXIT_FAILED, "out of memory");
        }
    }
    return EXIT_DONE;
}
