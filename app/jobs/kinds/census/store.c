/* Adding to a census's store: from finished units, from another store, or by an upgrade. */
#include "jobs/kinds/census/census.h"

#include "jobs/kinds/census/objects.h"
#include "jobs/kinds/census/rerun.h"
#include "jobs/kinds/census/totals.h"

enum {
    /* A find is rare if it takes more than this many soups to turn up. */
    RARE_SOUPS = 2000,
    MOST_IMAGES = 8 /* that a symmetric soup has of an object */
};

static void announce_finds(job_store *store, const ash_sums *sums, uint64_t soups) {
    const json_t *parameters = description_parameters(store->description);
    SQL_LOCAL(known, &store->sql, "SELECT 1 FROM main.ash WHERE kind = ? AND code = ?");
    const ash_sum *sum = NULL;
    for (size_t cursor = 0; (sum = viv_table_next(&sums->table, &cursor)) != NULL;) {
        const char *code = sums->codes.at + sum->code;
        bool is_rare = sum->count <= MOST_IMAGES + soups / RARE_SOUPS;
        if (sum->kind != VIV_ASH_OBJECT || !is_find(code) || !is_rare) {
            continue;
        }
        sql_bind(known, "it", VIV_ASH_OBJECT, code);
        if (!sql_next(&store->sql, known) && store->sql.failure.code == VIV_OK) {
            const char *name = object_name(code);
            char *soup = soup_name(parameters, sum->sample);
            char *text = sqlite3_mprintf(
                "found %s (%s), in %z", code, name != NULL ? name : object_kind(code),
                soup != NULL && strlen(soup) <= LONGEST_SHOWN_SOUP
                    ? sqlite3_mprintf("this soup: %z", soup_command(parameters, soup))
                    : sqlite3_mprintf("soup %llu", (sqlite3_uint64)sum->sample));
            if (sql_has_memory(&store->sql, text != NULL)) {
                store->announce(text);
            }
            sqlite3_free(text);
            sqlite3_free(soup);
        }
    }
}

void census_add_rows(job_store *store, const unit_results *units, size_t count) {
    LOCAL_SUMS(sums, &store->sql);
    uint64_t hashes = 0;
    uint64_t soups = 0;
    totals_set_least(&sums);
    for (const unit_results *unit = units; unit < units + count; unit++) {
        sums_add_lines(&sums, unit->rows, 0, UINT64_MAX, 1);
        hashes += hash_of_unit(unit->head.unit, unit->head.trials, unit->head.hits);
        soups += unit->head.trials;
    }
    if (store->announce != NULL) {
        announce_finds(store, &sums, soups);
    }
    totals_add(store, &sums, hashes);
}

static void add_rows_of(ash_sums *sums, const char *query, int sign) {
    SQL_LOCAL(rows, sums->sql, query);
    while (sql_next(sums->sql, rows)) {
        viv_ash_row row = ash_row_of(rows);
        sums_add(sums, &row, sign);
    }
}

#define IN_BOTH " FROM other.units WHERE unit IN (SELECT unit FROM main.units)"
#define IN_OTHER_ONLY " FROM other.units WHERE unit NOT IN (SELECT unit FROM main.units)"
#define IN_MAIN_ONLY " FROM main.units WHERE unit NOT IN (SELECT unit FROM other.units)"
#define SOUPS "SELECT unit * 4000, trials"
_Static_assert(VIV_CENSUS_UNIT_SOUPS == 4000, "SOUPS has the size of a unit");

/* A store has only totals. So where two share some of their units, the counts of one of these three
 * sets are needed, and the smallest is run again. That is empty unless they overlap in part. */
void census_merge_rows(job_store *store, const upgrade_request *request) {
    static const char reason[] = "shares some units with the output, and not others";
    sql_link *sql = &store->sql;
    uint64_t both = sql_number(sql, "SELECT count(*)" IN_BOTH);
    uint64_t other_only = sql_number(sql, "SELECT count(*)" IN_OTHER_ONLY);
    uint64_t main_only = sql_number(sql, "SELECT count(*)" IN_MAIN_ONLY);
    LOCAL_SUMS(sums, sql);
    if (both <= other_only && both <= main_only) {
        add_rows_of(&sums, "SELECT * FROM other.ash", 1);
        census_rerun(store, (rerun_order){SOUPS IN_BOTH, reason, -1}, request, &sums);
    } else if (main_only < other_only) {
        add_rows_of(&sums, "SELECT * FROM other.ash", 1);
        add_rows_of(&sums, "SELECT * FROM main.ash", -1);
        census_rerun(store, (rerun_order){SOUPS IN_MAIN_ONLY, reason, 1}, request, &sums);
    } else {
        census_rerun(store, (rerun_order){SOUPS IN_OTHER_ONLY, reason, 1}, request, &sums);
    }
    totals_add(store, &sums, hash_of_units(sql, "SELECT *" IN_OTHER_ONLY));
}

/* Format 1 has nothing of a soup that did not settle but its seed. */
viv_status census_upgrade(job_store *store, const upgrade_request *request, viv_error *error) {
    sql_link *sql = &store->sql;
    sql_run(sql, "BEGIN IMMEDIATE");
    /* Shards may share a store, and so another may have been first. */
    if (sql_number(sql, "PRAGMA user_version") == 1) {
        LOCAL_SUMS(sums, sql);
        rerun_order unsettled = {"SELECT sample, 1 FROM ash WHERE kind = 2",
                                 "has an older format, without the ash of growing soups", 1};
        census_rerun(store, unsettled, request, &sums);
        sql_run(sql, "DELETE FROM ash WHERE kind = 2; DROP TABLE unit_ash;" CHECKSUM_TABLE
                     "PRAGMA user_version = 2");
        totals_add(store, &sums, totals_checksum(sql));
    }
    VIV_TRY(sql_commit(sql, error));
    store->format = 2;
    return VIV_OK;
}
