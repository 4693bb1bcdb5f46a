#include "jobs/ash_table.h"

#include <inttypes.h>
#include <string.h>

viv_status ash_table_load(ash_table *table, job_store *store, viv_error *error) {
    sql_link *sql = &store->sql;
    *table = (ash_table){.census = description_census(store->description)};
    sql_run(sql, "BEGIN");
    SQL_LOCAL(query, sql,
              "SELECT code, count, sample FROM ash WHERE kind = ?"
              " ORDER BY count DESC, code, sample LIMIT ?");
    size_t capacity = 0;
    size_t *count = &table->starts[ASH_KINDS];
    for (int kind = 0; kind < ASH_KINDS; kind++) {
        table->starts[kind] = *count;
        sql_bind(query, "ii", kind, kind == VIV_ASH_CONSTELLATION ? MOST_CONSTELLATIONS : -1);
        while (sql_next(sql, query)) {
            viv_ash_row *rows = viv_with_room(table->rows, *count, &capacity, sizeof *rows);
            char *code = rows != NULL ? strdup(sql_text(query, 0)) : NULL;
            table->rows = rows != NULL ? rows : table->rows;
            if (code == NULL) {
                sql_note(sql, SQLITE_NOMEM);
                break;
            }
            rows[(*count)++] =
                (viv_ash_row){(viv_ash_kind)kind, code, sql_count(query, 1), sql_count(query, 2)};
        }
    }
    viv_status status = store_count(store, &table->totals, error);
    viv_status ended = sql_commit(sql, error);
    return status != VIV_OK ? status : ended;
}

void ash_table_free(ash_table *table) {
    for (size_t i = 0; i < table->starts[ASH_KINDS]; i++) {
        free((char *)table->rows[i].code);
    }
    free(table->rows);
    *table = (ash_table){0};
}

json_t *ash_table_json(const ash_table *table) {
    json_t *objects = json_object();
    json_t *samples = json_object();
    json_t *constellations = json_object();
    json_t *unsettled = json_array();
    int failed = 0;
    for (size_t i = 0; i < table->starts[ASH_KINDS]; i++) {
        const viv_ash_row *row = &table->rows[i];
        uint64_t seed = viv_census_soup(table->census, row->sample).seed;
        if (row->kind == VIV_ASH_UNSETTLED) {
            failed |= json_array_append_new(unsettled, json_sprintf("%" PRIu64, seed));
            continue;
        }
        failed |= json_object_set_new(row->kind == VIV_ASH_OBJECT ? objects : constellations,
                                      row->code, json_integer((json_int_t)row->count));
        if (row->kind == VIV_ASH_OBJECT) {
            failed |= json_object_set_new(samples, row->code, json_sprintf("%" PRIu64, seed));
        }
    }
    json_t *all =
        json_pack("{sI so so so so so}", "soups", (json_int_t)table->totals.trials, "seed",
                  json_sprintf("%" PRIu64, table->census.seed), "objects", objects, "samples",
                  samples, "constellations", constellations, "unsettled", unsettled);
    if (failed) {
        json_decref(all);
    }
    return failed ? NULL : all;
}
