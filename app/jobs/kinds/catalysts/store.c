#include "jobs/kinds/catalysts/store.h"

#include "jobs/kinds/catalysts/parameters.h"

#include <inttypes.h>
#include <zlib.h>

enum {
    PAGE_BYTES = 1 << 18
};

static uint64_t checksum_of(uint64_t unit, viv_span bytes) {
    return crc32_z((uint32_t)unit, (const Bytef *)bytes.at, viv_span_length(bytes));
}

void solutions_add(job_store *store, const unit_results *units, size_t count) {
    SQL_LOCAL(insert, &store->sql, "INSERT INTO solutions VALUES (?, ?, ?)");
    for (const unit_results *it = units; it < units + count; it++) {
        if (!viv_span_is_empty(it->rows)) {
            sql_bind(insert, "llb", it->head.unit, checksum_of(it->head.unit, it->rows),
                     it->rows.at, viv_span_length(it->rows));
            sql_next(&store->sql, insert);
        }
    }
}

void solutions_merge(job_store *store, const upgrade_request *request) {
    (void)request;
    sql_run(&store->sql, "INSERT OR IGNORE INTO main.solutions SELECT * FROM other.solutions");
}

static size_t listed_in(const job_store *store) {
    return json_array_size(
        json_object_get(description_parameters(store->description), "catalysts"));
}

void solutions_check(job_store *store) {
    sql_link *sql = &store->sql;
    LOCAL_REQUEST(request);
    viv_error error;
    if (parameters_read(&request, description_parameters(store->description), &error) != VIV_OK &&
        sql_has_memory(sql, error.code != VIV_ERR_MEMORY)) {
        sql_note_damage(sql, "%.200s", error.message);
    }
    SQL_LOCAL(rows, sql,
              "SELECT unit, checksum, packed, recurrences FROM solutions LEFT JOIN units"
              " USING (unit)");
    uint64_t total = 0;
    while (sql_next(sql, rows)) {
        viv_span bytes = sql_bytes(rows, 2);
        bool is_sound = sql_count(rows, 1) == checksum_of(sql_count(rows, 0), bytes);
        uint64_t count = 0;
        for (stored_solution it; solution_take(&bytes, request.options.catalyst_count, &it);) {
            count++;
        }
        if (!is_sound || !viv_span_is_empty(bytes) || count != sql_count(rows, 3)) {
            sql_note_damage(sql, "the solutions of its unit %" PRIu64 " are garbled",
                            sql_count(rows, 0));
        }
        total += count;
    }
    if (total != sql_number(sql, "SELECT sum(recurrences) FROM units")) {
        sql_note_damage(sql, "some of its units' solutions are missing");
    }
}

/* Makes a batch of the next few units from `first` on. */
static viv_status read_page(viv_buffer *page, sql_link *sql, uint64_t first, viv_error *error) {
    SQL_LOCAL(rows, sql, "SELECT unit, packed FROM solutions WHERE unit >= ? ORDER BY unit");
    sql_bind(rows, "l", first);
    page->count = 0;
    while (page->count < PAGE_BYTES && sql_next(sql, rows)) {
        viv_span bytes = sql_bytes(rows, 1);
        unit_head head = {.unit = sql_count(rows, 0), .size = viv_span_length(bytes)};
        VIV_TRY(viv_buffer_add(page, &head, sizeof head, error));
        VIV_TRY(viv_buffer_add(page, bytes.at, head.size, error));
    }
    VIV_TRY(sql_status(sql, error));
    return viv_check_cancel(sql->cancel, error);
}

static viv_status visit_pages(job_store *store, viv_buffer *page, solution_row_visitor *visit,
                              void *context, viv_error *error) {
    size_t listed = listed_in(store);
    solution_row row;
    uint64_t next = 0;
    do {
        VIV_TRY(read_page(page, &store->sql, next, error));
        unit_results unit;
        for (size_t offset = 0; batch_next(page, &offset, &unit); next = unit.head.unit + 1) {
            row.unit = unit.head.unit;
            row.bytes.end = unit.rows.at;
            for (row.number = 0; solution_take(&unit.rows, listed, &row.solution); row.number++) {
                row.bytes = (viv_span){row.bytes.end, unit.rows.at};
                VIV_TRY(visit(context, &row, error));
            }
        }
    } while (page->count > 0);
    return VIV_OK;
}

viv_status solutions_visit(job_store *store, solution_row_visitor *visit, void *context,
                           viv_error *error) {
    viv_buffer page = {0};
    viv_status status = visit_pages(store, &page, visit, context, error);
    VIV_FREE_LIST(&page);
    return status;
}
