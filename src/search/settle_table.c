#include "search/settle_table.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

typedef struct viv_memo_entry {
    size_t length;
    uint64_t words[]; /* the key, and then the value */
} entry;

/* The slot that holds the key, or the empty one where it would go. */
static entry **slot_of(const viv_memo_table *table, viv_key key) {
    uint64_t hash = 0;
    for (size_t i = 0; i < key.length; i++) {
        hash = ((hash ^ hash >> 29) + key.words[i]) * UINT64_C(0x9e3779b97f4a7c15);
    }
    for (size_t at = (size_t)(hash >> 32);; at++) {
        entry **slot = &table->slots[at & (table->slot_count - 1)];
        if (*slot == NULL ||
            ((*slot)->length == key.length &&
             memcmp((*slot)->words, key.words, key.length * sizeof *key.words) == 0)) {
            return slot;
        }
    }
}

void *viv_memo_find(const viv_memo_table *table, viv_key key) {
    entry *found = table->count > 0 ? *slot_of(table, key) : NULL;
    return found != NULL ? found->words + key.length : NULL;
}

static viv_status grow(viv_memo_table *table, viv_error *error) {
    viv_memo_table larger = {.count = table->count,
                             .slot_count = table->slot_count > 0 ? 2 * table->slot_count : 1024};
    larger.slots = calloc(larger.slot_count, sizeof(entry *));
    if (larger.slots == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < table->slot_count; i++) {
        entry *old = table->slots[i];
        if (old != NULL) {
            *slot_of(&larger, (viv_key){old->words, old->length}) = old;
        }
    }
    free(table->slots);
    *table = larger;
    return VIV_OK;
}

viv_status viv_memo_add(viv_memo_table *table, viv_key key, size_t bytes, void **value,
                        viv_error *error) {
    if (2 * table->count >= table->slot_count) {
        VIV_TRY(grow(table, error));
    }
    entry *added = calloc(1, sizeof *added + key.length * sizeof *key.words + bytes);
    if (added == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    added->length = key.length;
    memcpy(added->words, key.words, key.length * sizeof *key.words);
    *slot_of(table, key) = added;
    table->count++;
    *value = added->words + key.length;
    return VIV_OK;
}

void viv_memo_clear(viv_memo_table *table, void (*release)(void *value)) {
    for (size_t i = 0; i < table->slot_count; i++) {
        entry *old = table->slots[i];
        if (old != NULL && release != NULL) {
            release(old->words + old->length);
        }
        free(old);
    }
    free(table->slots);
    *table = (viv_memo_table){0};
}
