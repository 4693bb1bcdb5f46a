#include "jobs/kinds/census/totals.h"

#include "base/random.h"
#include "jobs/kinds/census/request.h"

enum {
    /* This is room for twice as many as B3/S23 has. */
    LEAST_UNSETTLED = 1000,
    SOUPS_FOR_ANOTHER_UNSETTLED = 50000
};

/* The hashes are part of the store's format. */
static uint64_t mix(uint64_t hash, uint64_t word) {
    return viv_random_at(hash ^ word, 0);
}

uint64_t hash_of_unit(uint64_t unit, uint64_t trials, uint64_t hits) {
    return mix(mix(mix(0, unit), trials), hits);
}

static uint64_t hash_of_row(viv_ash_row row) {
    uint64_t hash = hash_of_unit(row.kind, row.count, row.sample);
    for (const char *at = row.code; *at != '\0'; at++) {
        hash = mix(hash, (unsigned char)*at);
    }
    return hash;
}

uint64_t hash_of_units(sql_link *sql, const char *query) {
    SQL_LOCAL(units, sql, query);
    uint64_t sum = 0;
    while (sql_next(sql, units)) {
        sum += hash_of_unit(sql_count(units, 0), sql_count(units, 1), sql_count(units, 2));
    }
    return sum;
}

static uint64_t hash_of_rows(sql_link *sql, sqlite3_stmt *rows) {
    uint64_t sum = 0;
    while (sql_next(sql, rows)) {
        sum += hash_of_row(ash_row_of(rows));
    }
    return sum;
}

uint64_t totals_checksum(sql_link *sql) {
    SQL_LOCAL(rows, sql, "SELECT * FROM main.ash");
    return hash_of_rows(sql, rows) + hash_of_units(sql, "SELECT * FROM main.units");
}

uint64_t most_unsettled(viv_census census) {
    return LEAST_UNSETTLED + census.soups / SOUPS_FOR_ANOTHER_UNSETTLED;
}

#define PAST_THE_BEST                                                                              \
    " FROM main.ash WHERE kind = ?1 ORDER BY count DESC, sample LIMIT -1 OFFSET ?2"

void totals_set_least(ash_sums *sums) {
    SQL_LOCAL(query, sums->sql, "SELECT count" PAST_THE_BEST);
    for (int kind = VIV_ASH_METHUSELAH; kind <= VIV_ASH_LARGE; kind++) {
        sql_bind(query, "ii", kind, VIV_CENSUS_CANDIDATES - 1);
        sums->least[kind] = sql_next(sums->sql, query) ? sql_count(query, 0) : 0;
    }
}

/* Gives the change in the checksum, and sets a bit of `kinds` for each kind that has a new row. */
static uint64_t write_sums(const ash_sums *sums, unsigned *kinds) {
    sql_link *sql = sums->sql;
    SQL_LOCAL(query, sql, "SELECT * FROM main.ash WHERE kind = ? AND code = ?");
    SQL_LOCAL(insert, sql, "REPLACE INTO main.ash VALUES (?, ?, ?, ?)");
    uint64_t change = 0;
    const ash_sum *sum = NULL;
    for (size_t cursor = 0; (sum = viv_table_next(&sums->table, &cursor)) != NULL;) {
        viv_ash_row row = {sum->kind, sums->codes.at + sum->code, sum->count, sum->sample};
        sql_bind(query, "it", (int)row.kind, row.code);
        if (sql_next(sql, query)) {
            viv_ash_row before = ash_row_of(query);
            change -= hash_of_row(before);
            row.count = before.count + (is_summed(row.kind) ? row.count : 0);
            row.sample = before.sample < row.sample ? before.sample : row.sample;
            sql_next(sql, query);
        } else {
            *kinds |= 1U << row.kind;
        }
        if ((int64_t)row.count <= 0) {
            sql_note_damage(sql, "its total for %.60s disagrees with its units", row.code);
        }
        change += hash_of_row(row);
        sql_bind(insert, "itll", (int)row.kind, row.code, row.count, row.sample);
        sql_next(sql, insert);
    }
    return change;
}

void totals_add(job_store *store, const ash_sums *sums, uint64_t more_hashes) {
    sql_link *sql = &store->sql;
    unsigned kinds = 0;
    uint64_t checksum = sql_number(sql, "SELECT checksum FROM main.ash_checksum") + more_hashes +
                        write_sums(sums, &kinds);
    SQL_LOCAL(drop, sql,
              "DELETE FROM main.ash WHERE kind = ?1 AND code IN (SELECT code" PAST_THE_BEST
              ") RETURNING *");
    viv_census census = census_of(description_parameters(store->description));
    for (int kind = VIV_ASH_UNSETTLED; kind <= VIV_ASH_LARGE; kind++) {
        if (kinds >> kind & 1) {
            sql_bind(drop, "il", kind,
                     kind == VIV_ASH_UNSETTLED ? most_unsettled(census) : VIV_CENSUS_CANDIDATES);
            checksum -= hash_of_rows(sql, drop);
        }
    }
    SQL_LOCAL(update, sql, "REPLACE INTO main.ash_checksum (rowid, checksum) VALUES (1, ?)");
    sql_bind(update, "l", checksum);
    sql_next(sql, update);
}
