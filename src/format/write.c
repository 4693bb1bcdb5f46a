#include <vivace/states.h>

#include "base/error.h"
#include "base/file.h"
#include "format/formats.h"
#include "format/inline_rule.h"
#include "rule/rule.h"

static viv_status named(viv_status status, const char *name, viv_error *error) {
    if (status != VIV_OK && name != NULL) {
        viv_error_prefix(error, "%s", name);
    }
    return status;
}

static bool holds_rule(viv_format format, viv_rule rule) {
    if (viv_rule_needs_text(rule)) {
        return format == VIV_FORMAT_RLE || format == VIV_FORMAT_MACROCELL;
    }
    return viv_format_facts_of(format)->keeps_rule || viv_rule_equal(rule, viv_rule_life());
}

static viv_status prepare(const char *path, const viv_write_options *given,
                          const viv_header *header, viv_write_options *options, viv_error *error) {
    VIV_TRY(viv_resolve_write_options(path, given, options, error));
    const viv_format_facts *format = viv_format_facts_of(options->format);
    if (format->write == NULL) {
        return VIV_FAIL(error, VIV_ERR_UNSUPPORTED, "this build cannot write %s", format->title);
    }
    if (header != NULL && viv_rule_states(header->rule) > 2 && options->format != VIV_FORMAT_RLE &&
        options->format != VIV_FORMAT_MACROCELL) {
        char rule[VIV_RULE_TEXT_SIZE];
        char live[VIV_RULE_TEXT_SIZE];
        viv_rule_text(header->rule, (viv_grid){0}, rule);
        viv_rule_text(viv_rule_of_live_cells(header->rule), (viv_grid){0}, live);
        return viv_rule_marks(header->rule) == VIV_NO_MARKS
                   ? VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                              "%s cannot hold the states of %.100s; write RLE or macrocell",
                              format->title, rule)
                   : VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                              "%s cannot hold the marks of %.100s; write RLE or macrocell, or drop "
                              "them by choosing the rule %.100s",
                              format->title, rule, live);
    }
    if (header != NULL && !holds_rule(options->format, header->rule)) {
        char rule[VIV_RULE_TEXT_SIZE];
        return VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                        "%s cannot hold the rule %s; write RLE or macrocell", format->title,
                        viv_rule_text(header->rule, (viv_grid){0}, rule));
    }
    if (header != NULL && !format->keeps_grid && header->grid.kind != VIV_GRID_PLANE) {
        char grid[VIV_GRID_TEXT_SIZE];
        return VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                        "%s cannot hold the grid, %s; write RLE or macrocell, or choose the plane",
                        format->title, viv_grid_describe(header->grid, grid));
    }
    if (header != NULL && !format->keeps_generation &&
        viv_rule_background(header->rule, header->generation) !=
            viv_rule_background(header->rule, 0)) {
        return VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                        "%s cannot hold an odd generation of a rule whose background alternates; "
                        "write RLE or macrocell",
                        format->title);
    }
    return VIV_OK;
}

/* Without a descriptor, the output becomes `*text`. */
static viv_status encode(const viv_output_cells *cells, const viv_write_options *options,
                         const int *descriptor, char **text, size_t *length, viv_error *error) {
    viv_writer writer = {.cells = cells,
                         .header = cells->header,
                         .bounds = cells->bounds,
                         .apgcode = options->apgcode,
                         .error = error};
    viv_sink *sink = &writer.sink;
    viv_status status = viv_sink_open(sink, descriptor, options->gzip, options->limits, error);
    if (status == VIV_OK) {
        status = viv_format_facts_of(options->format)->write(&writer);
    }
    if (status == VIV_OK) {
        status = viv_sink_finish(sink, error);
    }
    if (status == VIV_OK && descriptor == NULL) {
        *text = sink->memory.at;
        *length = sink->memory.count;
        sink->memory = (viv_buffer){0};
    }
    viv_sink_close(sink);
    return status;
}

viv_status viv_output_format(const char *path, const viv_write_options *options, viv_format *format,
                             viv_error *error) {
    viv_write_options resolved;
    VIV_TRY(named(viv_resolve_write_options(path, options, &resolved, error), path, error));
    *format = resolved.format;
    return VIV_OK;
}

viv_status viv_check_output(const char *path, const viv_write_options *options,
                            const viv_header *header, viv_error *error) {
    viv_write_options resolved;
    VIV_TRY(named(prepare(path, options, header, &resolved, error), path, error));
    return path == NULL ? VIV_OK : named(viv_replacement_check(path, error), path, error);
}

static viv_status replace_file(const viv_output_cells *cells, const char *path,
                               const viv_write_options *options, viv_error *error) {
    viv_write_options resolved;
    viv_replacement file;
    VIV_TRY(prepare(path, options, cells->header, &resolved, error));
    VIV_TRY(viv_replacement_start(&file, path, resolved.limits.cancel, error));
    viv_status status = encode(cells, &resolved, &file.descriptor, NULL, NULL, error);
    if (status != VIV_OK) {
        viv_replacement_abandon(&file);
        return status;
    }
    return viv_replacement_commit(&file, error);
}

viv_status viv_write_cells_to_file(const viv_output_cells *cells, const char *path,
                                   const viv_write_options *options, viv_error *error) {
    return named(replace_file(cells, path, options, error), path, error);
}

viv_status viv_write_cells_to_descriptor(const viv_output_cells *cells, int descriptor,
                                         const char *name, const viv_write_options *options,
                                         viv_error *error) {
    viv_write_options resolved;
    VIV_TRY(named(prepare(NULL, options, cells->header, &resolved, error), name, error));
    return named(encode(cells, &resolved, &descriptor, NULL, NULL, error), name, error);
}

viv_output_cells viv_output_cells_of(const viv_pattern *pattern) {
    return (viv_output_cells){.header = viv_pattern_header(pattern),
                              .bounds = viv_pattern_extent(pattern),
                              .population = viv_pattern_population(pattern),
                              .whole = pattern};
}

viv_status viv_write_file(const viv_pattern *pattern, const char *path,
                          const viv_write_options *options, viv_error *error) {
    viv_output_cells cells = viv_output_cells_of(pattern);
    return viv_write_cells_to_file(&cells, path, options, error);
}

viv_status viv_write_descriptor(const viv_pattern *pattern, int descriptor, const char *name,
                                const viv_write_options *options, viv_error *error) {
    viv_output_cells cells = viv_output_cells_of(pattern);
    return viv_write_cells_to_descriptor(&cells, descriptor, name, options, error);
}

viv_status viv_write_text(const viv_pattern *pattern, const viv_write_options *options, char **text,
                          size_t *length, viv_error *error) {
    viv_write_options resolved;
    viv_output_cells cells = viv_output_cells_of(pattern);
    size_t unwanted = 0;
    VIV_TRY(prepare(NULL, options, cells.header, &resolved, error));
    return encode(&cells, &resolved, NULL, text, length != NULL ? length : &unwanted, error);
}
