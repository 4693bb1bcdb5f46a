#include "rule/definition.h"

#include "base/error.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct entry {
    const struct entry *next;
    viv_definition *definition;
} entry;

/* Entries are only ever added, and at the front, so the list needs no lock. */
static _Atomic(const entry *) stored;

static const viv_definition *find(const entry *first, const viv_definition *wanted) {
    for (const entry *at = first; at != NULL; at = at->next) {
        if (at->definition->bytes == wanted->bytes &&
            memcmp(at->definition, wanted, wanted->bytes) == 0) {
            return at->definition;
        }
    }
    return NULL;
}

/* Gives NULL if memory runs out. */
static const viv_definition *store(const viv_definition *wanted) {
    const entry *first = atomic_load(&stored);
    const viv_definition *found = find(first, wanted);
    if (found != NULL) {
        return found;
    }
    entry *made = malloc(sizeof *made);
    viv_definition *copy = malloc(wanted->bytes);
    while (made != NULL && copy != NULL && found == NULL) {
        *made = (entry){first, memcpy(copy, wanted, wanted->bytes)};
        if (atomic_compare_exchange_strong(&stored, &first, made)) {
            return copy;
        }
        found = find(first, wanted);
    }
    free(made);
    free(copy);
    return found;
}

viv_status viv_rule_of_definition(viv_rule *rule, viv_rule_outline outline,
                                  const viv_definition *definition, viv_error *error) {
    const viv_definition *kept = store(definition);
    if (kept == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    *rule = (viv_rule){.birth = VIV_EXTENDED,
                       .extension = {.family = (uint8_t)outline.family,
                                     .neighbourhood = (uint8_t)outline.neighbourhood,
                                     .states = (uint16_t)outline.states,
                                     .range = (uint16_t)outline.range,
                                     .definition = kept}};
    return VIV_OK;
}
