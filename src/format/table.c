/* An entry is a key and then its value. A slot is 0, or holds the low half of a key's hash above
 * its entry's number, so that a miss seldom looks at an entry and growing never does. */
#include "format/table.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/random.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 64
};

static viv_status spend(uint64_t *budget, size_t bytes, viv_error *error) {
    if (bytes > *budget) {
        return VIV_FAIL(error, VIV_ERR_MEMORY, "the pattern's nodes do not fit the memory budget");
    }
    *budget -= bytes;
    return VIV_OK;
}

viv_status viv_array_add(viv_array *array, const void *item, size_t size, uint64_t *budget,
                         viv_error *error) {
    VIV_TRY(spend(budget, size, error));
    if (array->count == UINT32_MAX) {
        return VIV_FAIL(error, VIV_ERR_LIMIT, "there can be at most 2^32 - 1 nodes");
    }
    void *roomy = viv_with_room(array->items, array->count, &array->capacity, size);
    if (roomy == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    array->items = roomy;
    memcpy((char *)array->items + array->count++ * size, item, size);
    return VIV_OK;
}

static uint32_t hash_of(const viv_table *table, const uint64_t *key) {
    uint64_t hash = 0;
    for (size_t i = 0; i < table->words; i++) {
        hash = viv_random_at(hash, key[i]);
    }
    return (uint32_t)hash;
}

bool viv_table_find(const viv_table *table, const uint64_t *key, uint64_t *value) {
    uint32_t hash = hash_of(table, key);
    size_t mask = table->slot_count - 1;
    for (size_t at = hash; table->slots != NULL && table->slots[at & mask] != 0; at++) {
        uint64_t slot = table->slots[at & mask];
        const uint64_t *entry =
            (const uint64_t *)table->entries.items + ((uint32_t)slot - 1) * (table->words + 1);
        if (slot >> 32 == hash && memcmp(entry, key, table->words * sizeof *key) == 0) {
            *value = entry[table->words];
            return true;
        }
    }
    return false;
}

static void place(uint64_t *slots, size_t count, uint64_t slot) {
    size_t at = slot >> 32;
    while (slots[at & (count - 1)] != 0) {
        at++;
    }
    slots[at & (count - 1)] = slot;
}

static viv_status grow(viv_table *table, uint64_t *budget, viv_error *error) {
    size_t count = table->slot_count == 0 ? FIRST_CAPACITY : 2 * table->slot_count;
    VIV_TRY(spend(budget, count * sizeof(uint64_t), error));
    uint64_t *slots = calloc(count, sizeof *slots);
    if (slots == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < table->slot_count; i++) {
        if (table->slots[i] != 0) {
            place(slots, count, table->slots[i]);
        }
    }
    free(table->slots);
    *budget += table->slot_count * sizeof(uint64_t);
    table->slots = slots;
    table->slot_count = count;
    return VIV_OK;
}

viv_status viv_table_add(viv_table *table, const uint64_t *key, uint64_t value, uint64_t *budget,
                         viv_error *error) {
    if (table->entries.count == table->most) {
        return VIV_OK;
    }
    if (2 * table->entries.count >= table->slot_count) {
        VIV_TRY(grow(table, budget, error));
    }
    uint64_t entry[VIV_TABLE_MOST_WORDS + 1];
    memcpy(entry, key, table->words * sizeof *key);
    entry[table->words] = value;
    VIV_TRY(viv_array_add(&table->entries, entry, (table->words + 1) * sizeof *key, budget, error));
    place(table->slots, table->slot_count,
          (uint64_t)hash_of(table, key) << 32 | table->entries.count);
    return VIV_OK;
}

void viv_table_free(viv_table *table) {
    free(table->entries.items);
    free(table->slots);
}
