#include "format/read.h"

#include "base/budget.h"
#include "base/error.h"
#include "base/file.h"
#include "format/detect.h"
#include "format/formats.h"
#include "format/talk.h"
#include "pattern/notice.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

/* Cells that the file did not place are centred on its grid if they would reach outside it. */
static viv_status make_pattern(viv_reader *reader, viv_pattern **pattern) {
    if (viv_rect_is_empty(viv_planes_extent(reader->planes))) {
        VIV_TRY(viv_reader_move_cells(reader, 0, 0));
    }
    viv_header header = reader->header;
    header.name = reader->notes.name.at;
    header.author = reader->notes.author.at;
    header.comments = reader->notes.comments.at;
    viv_tree planes[VIV_MOST_PLANES];
    memcpy(planes, reader->planes, sizeof planes);
    memset(reader->planes, 0, sizeof planes);
    viv_rect extent = viv_planes_extent(planes);
    if (!header.placed && !viv_rect_contains(viv_grid_area(header.grid), extent)) {
        viv_planes_move(planes, -(extent.x + extent.width / 2), -(extent.y + extent.height / 2));
    }
    return viv_pattern_from_planes(pattern, planes, reader->top_state, &header, reader->error);
}

/* Reads the source to its very end, since that is where gzip keeps its checksum. */
static void drain(viv_source *source) {
    do {
        source->text.at = source->text.end;
    } while (viv_source_fill(source, 1));
}

static viv_status read_any_format(viv_reader *reader) {
    viv_format format = VIV_FORMAT_AUTO;
    VIV_TRY(viv_detect_format(reader, &format));
    if (reader->is_mcell) {
        return viv_read_mcell(reader);
    }
    const viv_format_facts *facts = viv_format_facts_of(format);
    if (facts->read == NULL) {
        return VIV_FAIL(reader->error, VIV_ERR_UNSUPPORTED, "this build cannot read %s",
                        facts->title);
    }
    return facts->read(reader);
}

/* Puts the name before the message, with the line's number unless that is 0. */
static void say_where(viv_error *error, const char *name, uint64_t line) {
    if (line == 0) {
        viv_error_prefix(error, "%s", name);
    } else {
        viv_error_prefix(error, "%s:%" PRIu64, name, line);
    }
}

/* Frees the pattern if it fails. */
static viv_status give_notice(const viv_reader *reader, viv_origin origin, viv_pattern **pattern) {
    if (reader->notice[0] == '\0') {
        return VIV_OK;
    }
    /* The notice is made as an error's message is, so that it is safe for a terminal. */
    viv_error notice;
    viv_error_set(&notice, VIV_OK, "%s", reader->notice);
    say_where(&notice, origin.name, origin.pattern_line);
    viv_status status =
        viv_pattern_set_notice(*pattern, notice.message, reader->one_of_several, reader->error);
    if (status != VIV_OK) {
        viv_pattern_free(*pattern);
        *pattern = NULL;
    }
    return status;
}

static viv_status parse(viv_reader *reader, viv_origin origin, viv_pattern **pattern) {
    viv_source *source = &reader->source;
    viv_error *error = reader->error;
    viv_status status = source->failure.code == VIV_OK ? read_any_format(reader) : VIV_OK;
    if (status == VIV_OK) {
        status = viv_keep_later_talk(reader);
    }
    if (status == VIV_OK) {
        drain(source);
    }
    if (source->failure.code != VIV_OK) {
        status = VIV_FAIL(error, source->failure.code, "%s", source->failure.message);
        reader->lineless = true;
    } else if (status == VIV_OK) {
        uint64_t line = 0;
        status = viv_reader_settle_rule(reader, origin.path, origin.rule_in_use, &line);
        origin.pattern_line = status != VIV_OK && line != 0 ? line : origin.pattern_line;
        status = status == VIV_OK ? make_pattern(reader, pattern) : status;
        status = status == VIV_OK ? give_notice(reader, origin, pattern) : status;
        reader->lineless = true;
    }
    if (status != VIV_OK && (reader->lineless || status == VIV_ERR_CANCELLED)) {
        say_where(error, origin.name, origin.pattern_line);
    } else if (status != VIV_OK) {
        say_where(error, origin.name, viv_source_line_number(source));
    }
    return status;
}

static viv_status read_from(viv_pattern **pattern, int descriptor, viv_span memory,
                            viv_origin origin, const viv_limits *limits, viv_error *error) {
    viv_reader reader = {
        .limits = viv_limits_resolve(limits), .error = error, .header.rule = viv_rule_life()};
    viv_pen_start(&reader.pen, 0, 0, &reader.limits);
    viv_source_open(&reader.source, descriptor, memory, &reader.pen.builder);
    reader.source.lines_before = origin.lines_before;
    origin.name = origin.name != NULL ? origin.name : "input";
    viv_status status = parse(&reader, origin, pattern);
    viv_reader_discard_cells(&reader);
    viv_notes_free(&reader.notes);
    VIV_FREE_LIST(&reader.named.text);
    viv_source_close(&reader.source);
    return status;
}

viv_status viv_read_descriptor(viv_pattern **pattern, int descriptor, const char *name,
                               const viv_limits *limits, viv_error *error) {
    return read_from(pattern, descriptor, (viv_span){0}, (viv_origin){.name = name}, limits, error);
}

viv_status viv_read_text(viv_pattern **pattern, const char *text, size_t length, const char *name,
                         const viv_limits *limits, viv_error *error) {
    viv_span memory = length > 0 ? (viv_span){text, text + length} : viv_span_of("");
    return read_from(pattern, -1, memory, (viv_origin){.name = name}, limits, error);
}

viv_status viv_read_part(viv_pattern **pattern, viv_span text, viv_origin origin,
                         const viv_limits *limits, viv_error *error) {
    return read_from(pattern, -1, text, origin, limits, error);
}

viv_status viv_read_file(viv_pattern **pattern, const char *path, const viv_limits *limits,
                         viv_error *error) {
    int descriptor = -1;
    viv_status status = viv_file_open(path, &descriptor, error);
    if (status != VIV_OK) {
        viv_error_prefix(error, "%s", path);
        return status;
    }
    status = read_from(pattern, descriptor, (viv_span){0}, (viv_origin){.name = path, .path = path},
                       limits, error);
    close(descriptor);
    return status;
}
