/* Finding damage in a census's store. Format 2 has a checksum. Format 1 has each result twice: in
 * its unit's lines in the table `unit_ash`, and in the totals. */
#include "jobs/kinds/census/census.h"

#include "jobs/kinds/census/totals.h"
#include "jobs/kinds/text.h"

#include <inttypes.h>

static void check_units(sql_link *sql, viv_census census) {
    SQL_LOCAL(query, sql, "SELECT unit FROM units WHERE trials <> min(?1, ?2 - unit * ?1)");
    sql_bind(query, "il", VIV_CENSUS_UNIT_SOUPS, census.soups);
    if (sql_next(sql, query)) {
        sql_note_damage(sql, "the results of unit %" PRIu64 " are garbled", sql_count(query, 0));
    }
}

static void check_rows(sql_link *sql, viv_census census, viv_ash_kind last_kind) {
    SQL_LOCAL(query, sql,
              "SELECT code, kind BETWEEN 0 AND ? AND count > 0 AND sample BETWEEN 0 AND ? - 1 AND"
              " typeof(kind) || typeof(code) || typeof(count) || typeof(sample) = "
              "'integertextintegerinteger' FROM ash");
    sql_bind(query, "il", (int)last_kind, census.soups);
    for (size_t row = 1; sql_next(sql, query); row++) {
        if (sql_count(query, 1) == 0 ||
            plain_length(sql_text(query, 0)) != (size_t)sqlite3_column_bytes(query, 0)) {
            sql_note_damage(sql, "row %zu of its table 'ash' is garbled", row);
        }
    }
}

static void sum_units(ash_sums *sums) {
    SQL_LOCAL(query, sums->sql,
              "SELECT unit, trials, lines FROM units LEFT JOIN unit_ash USING (unit)");
    while (sql_next(sums->sql, query)) {
        if (!sums_add_lines(sums, viv_span_of(sql_text(query, 2)),
                            sql_count(query, 0) * VIV_CENSUS_UNIT_SOUPS, sql_count(query, 1), 1)) {
            sql_note_damage(sums->sql, "the results of unit %" PRIu64 " are garbled",
                            sql_count(query, 0));
        }
    }
}

static void check_format_1(sql_link *sql) {
    if (sql_number(sql, "SELECT (SELECT count(*) FROM units) <> count(*) FROM unit_ash") != 0) {
        sql_note_damage(sql, "its tables 'units' and 'unit_ash' disagree");
    }
    LOCAL_SUMS(sums, sql);
    sum_units(&sums);
    SQL_LOCAL(query, sql, "SELECT * FROM ash");
    size_t rows = 0;
    for (; sql_next(sql, query); rows++) {
        viv_ash_row row = ash_row_of(query);
        ash_sum *sum = sums_find(&sums, row.kind, viv_span_of(row.code));
        if (sum == NULL || sum->count != row.count || sum->sample != row.sample) {
            sql_note_damage(sql, "its total for %.60s disagrees with its units", row.code);
        } else {
            sum->count = 0; /* so that a second row for it disagrees */
        }
    }
    if (rows != sums.table.count) {
        sql_note_damage(sql, "its units have results that its table 'ash' lacks");
    }
}

void census_check_rows(job_store *store) {
    sql_link *sql = &store->sql;
    viv_census census = census_of(description_parameters(store->description));
    /* Another numbering has other soups, so even a report's samples would be wrong. */
    if (sql->failure.code == VIV_OK &&
        description_check_numbering(store->description, store->kind, &sql->failure) != VIV_OK) {
        viv_error_prefix(&sql->failure, "%s", sql->path);
    }
    if (description_units(store->description) != viv_census_units(census)) {
        sql_note_damage(sql, "its number of units does not fit its soups");
    }
    check_units(sql, census);
    check_rows(sql, census, store->format == 1 ? VIV_ASH_UNSETTLED : VIV_ASH_LARGE);
    if (store->format > 1) {
        if (totals_checksum(sql) != sql_number(sql, "SELECT checksum FROM ash_checksum")) {
            sql_note_damage(sql, "its tables 'ash' and 'units' disagree with their checksum");
        }
        return;
    }
    if (json_object_size(description_parameters(store->description)) != 2) {
        sql_note_damage(sql, "format 1 has no parameters but soups and seed");
    }
    check_format_1(sql);
}
