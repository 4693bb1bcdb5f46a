/* A hash table from strings of words to values that never move. Start it at zero. */
#ifndef VIV_SEARCH_SETTLE_TABLE_H
#define VIV_SEARCH_SETTLE_TABLE_H

#include <vivace/base.h>

typedef struct viv_key {
    const uint64_t *words;
    size_t length;
} viv_key;

typedef struct viv_memo_table {
    struct viv_memo_entry **slots;
    size_t count, slot_count;
} viv_memo_table;

/* The key's value, or NULL. */
void *viv_memo_find(const viv_memo_table *table, viv_key key);
/* Adds a key that is not there. Its value is `bytes` of zeros, which never move. */
viv_status viv_memo_add(viv_memo_table *table, viv_key key, size_t bytes, void **value,
                        viv_error *error);
/* Empties the table. `release`, if given, frees what a value points to. */
void viv_memo_clear(viv_memo_table *table, void (*release)(void *value));

#endif
