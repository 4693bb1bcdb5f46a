/* Growing arrays and hash tables, within a memory budget. */
#ifndef VIV_FORMAT_TABLE_H
#define VIV_FORMAT_TABLE_H

#include <vivace/base.h>

typedef struct viv_array {
    void *items;
    size_t count, capacity;
} viv_array;

/* Adds an item of `size` bytes, and takes them from `*budget`. */
viv_status viv_array_add(viv_array *array, const void *item, size_t size, uint64_t *budget,
                         viv_error *error);

enum {
    VIV_TABLE_MOST_WORDS = 4
};

/* From keys of a few words to numbers. Start with `words` and `most` set, and the rest zero. */
typedef struct viv_table {
    size_t words;
    size_t most; /* keys after so many are forgotten */
    viv_array entries;
    uint64_t *slots;
    size_t slot_count;
} viv_table;

bool viv_table_find(const viv_table *table, const uint64_t *key, uint64_t *value);
/* Starts to fetch what finding the key will need. */
void viv_table_prefetch(const viv_table *table, const uint64_t *key);
/* The key must be new. */
viv_status viv_table_add(viv_table *table, const uint64_t *key, uint64_t value, uint64_t *budget,
                         viv_error *error);
void viv_table_free(viv_table *table);

#endif
