#include "jobs/kinds/census/ash_table.h"

#include "analysis/analyser.h"
#include "jobs/kinds/census/sums.h"

#include <stdlib.h>

viv_status ash_table_load(ash_table *table, job_store *store, viv_error *error) {
    sql_link *sql = &store->sql;
    table->parameters = description_parameters(store->description);
    VIV_TRY(census_request_read(&table->request, table->parameters, error));
    sql_run(sql, "BEGIN");
    SQL_LOCAL(query, sql,
              "SELECT * FROM ash WHERE kind = ?1"
              " ORDER BY count DESC, iif(kind < ?2, code, sample) LIMIT ?3");
    for (int kind = 0; kind < ASH_KINDS; kind++) {
        sql_bind(query, "iii", kind, VIV_ASH_METHUSELAH,
                 kind == VIV_ASH_CONSTELLATION ? MOST_CONSTELLATIONS : -1);
        while (sql_next(sql, query) &&
               sql_has_memory(sql, VIV_RESERVE(&table->rows, 1, NULL) == VIV_OK)) {
            viv_ash_row *row = &table->rows.at[table->rows.count++];
            *row = ash_row_of(query);
            row->code = strdup(row->code);
            sql_has_memory(sql, row->code != NULL);
        }
        table->starts[kind + 1] = table->rows.count;
    }
    table->soups = sql_number(sql, "SELECT sum(trials) FROM units");
    table->soups_for_records = sql_number(sql, "SELECT sum(recurrences) FROM units");
    viv_status status = store_read_state(store, &table->state, error);
    viv_status ended = sql_commit(sql, error);
    return status != VIV_OK ? status : ended;
}

void ash_table_free(ash_table *table) {
    for (size_t i = 0; i < table->rows.count; i++) {
        free((char *)table->rows.at[i].code);
    }
    VIV_FREE_LIST(&table->rows);
    census_request_free(&table->request);
}

static viv_status find_lifespan(const census_request *request, viv_ash_row *row,
                                const viv_limits *limits, viv_error *error) {
    VIV_LOCAL_PATTERN(soup);
    VIV_LOCAL_UNIVERSE(universe);
    viv_universe_options engine = {.engine = VIV_ENGINE_SPARSE, .threads = 1, .limits = *limits};
    viv_analysis_options options = {.generations = row->count, .only_verdict = true};
    viv_analysis analysis;
    /* The analysis can prove a lifespan only some while after it. */
    options.generations += options.generations + VIV_CENSUS_LARGEST_SOUP;
    VIV_TRY(viv_census_pattern(&soup, request->census, &request->options, row->sample, error));
    VIV_TRY(viv_universe_from_pattern(&universe, soup, &engine, error));
    VIV_TRY(viv_analyse(&analysis, universe, &options, error));
    row->count = analysis.generations < row->count ? analysis.generations : row->count;
    viv_analysis_free(&analysis);
    return VIV_OK;
}

static int highest_first(const void *first, const void *second) {
    const viv_ash_row *a = first;
    const viv_ash_row *b = second;
    return a->count != b->count ? (a->count > b->count ? -1 : 1) : (a->sample < b->sample ? -1 : 1);
}

viv_status ash_table_find_records(ash_table *table, size_t wanted, const viv_limits *limits,
                                  viv_error *error) {
    for (viv_ash_kind kind = VIV_ASH_METHUSELAH; kind <= VIV_ASH_DIEHARD; kind++) {
        for (size_t exact = 0; exact < ash_table_count(table, kind); exact++) {
            viv_ash_row *rows = &table->rows.at[table->starts[kind]];
            if (exact >= wanted && highest_first(&rows[wanted - 1], &rows[exact]) < 0) {
                break;
            }
            VIV_TRY(find_lifespan(&table->request, &rows[exact], limits, error));
            qsort(rows, exact + 1, sizeof *rows, highest_first);
        }
    }
    return VIV_OK;
}
