/* A signature, an RLE header or a code fence marks where a pattern starts, whatever talk comes
 * before it. Without one, the first line that is no comment must itself look like cells. */
#include "format/detect.h"

#include "base/error.h"
#include "format/dots.h"
#include "format/rle.h"

#include <string.h>

enum {
    /* Less than this of a line that is cut may look like anything. */
    SHORTEST_CLUE = 80
};

typedef struct signature {
    const char *start, *what;
} signature;

static const signature OTHER_FILES[] = {
    {"PK\3\4", "a zip archive; unpack it first"},
    {"\x1f\x8b", "gzipped twice; unpack it first"},
    {"BZh", "packed with bzip2; unpack it first"},
    {"\xfd\x37zXZ", "packed with xz; unpack it first"},
    {"\x28\xb5\x2f\xfd", "packed with zstd; unpack it first"},
    {"\xff\xd8\xff", "a JPEG picture; only black-and-white PNG is read as cells"},
    {"GIF8", "a GIF picture; only black-and-white PNG is read as cells"},
    {"%PDF", "a PDF document, not a pattern"},
    {"{\\rtf", "rich text; save it as plain text"},
    {"<", "a web page, not a pattern"},
    {"@RULE", "a Golly rule table, not a pattern"},
    {"#MCell", "an MCell file, which is not supported; Golly can save it as RLE"},
    {"3D version", "three-dimensional RLE3, which is not supported"},
};

static const struct {
    const char *start;
    viv_format format;
} SIGNATURES[] = {
    {"[M2]", VIV_FORMAT_MACROCELL},
    {"#Life 1.05", VIV_FORMAT_LIFE_105},
    {"#Life 1.06", VIV_FORMAT_LIFE_106},
};

/* What the lines since the start, or since a fence, have shown. */
typedef struct clues {
    const char *start;
    const char *first; /* the first line that is no comment */
    bool position;     /* a #P line */
    bool exclaims;     /* a comment that starts with '!' */
    bool prose;        /* a line that is not RLE either */
    bool short_runs;   /* the lines that are RLE are like "3o", which no word is */
} clues;

static viv_status refuse_other_files(viv_reader *reader, viv_span text) {
    viv_span first = {text.at, text.at};
    while (viv_made_of(first, "") && !viv_span_is_empty(text)) {
        first = viv_take_line(&text);
    }
    for (size_t i = 0; i < sizeof OTHER_FILES / sizeof *OTHER_FILES; i++) {
        if (viv_starts_with(first, OTHER_FILES[i].start)) {
            return VIV_FAIL(reader->error, VIV_ERR_UNSUPPORTED, "this is %s", OTHER_FILES[i].what);
        }
    }
    return VIV_OK;
}

static bool contains(viv_span span, char letter) {
    return memchr(span.at, letter, viv_span_length(span)) != NULL;
}

/* Catagolue's other codes too, for the reader to refuse by name. */
static bool is_apgcode(viv_span line) {
    static const char *const prefixes[] = {"xs", "xp", "xq", "yl", "ov_", "zz_", "methuselah_"};
    line = viv_trim(line);
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++) {
        if (viv_starts_with(line, prefixes[i])) {
            return contains(line, '_') && !contains(line, ' ');
        }
    }
    return false;
}

static viv_format judge_cells(clues *seen, viv_span line) {
    bool is_first = seen->first == NULL;
    seen->first = is_first ? line.at : seen->first;
    if (is_first && viv_made_of(line, VIV_DOTS_LETTERS)) {
        return seen->position ? VIV_FORMAT_LIFE_105 : VIV_FORMAT_PLAINTEXT;
    }
    if (is_first && is_apgcode(line)) {
        return VIV_FORMAT_APGCODE;
    }
    seen->prose |= !viv_rle_is_cells(line);
    seen->short_runs = (is_first || seen->short_runs) && viv_made_of(line, "0123456789bo") &&
                       !viv_made_of(line, "bo");
    bool ends_a_row = contains(line, '$') || contains(line, '!');
    return !seen->prose && ends_a_row ? VIV_FORMAT_RLE : VIV_FORMAT_AUTO;
}

/* VIV_FORMAT_AUTO while it is not yet clear. */
static viv_format judge_line(viv_reader *reader, clues *seen, viv_span line) {
    if (seen->short_runs && (viv_starts_with(line, "!") || viv_take_fence(&line))) {
        return VIV_FORMAT_RLE;
    }
    if (viv_take_fence(&line)) {
        *seen = (clues){.start = line.at};
        reader->fenced = true;
    }
    line.end = reader->fenced ? viv_find_closing_fence(line) : line.end;
    for (size_t i = 0; i < sizeof SIGNATURES / sizeof *SIGNATURES; i++) {
        if (viv_starts_with(line, SIGNATURES[i].start)) {
            seen->start = seen->first != NULL ? line.at : seen->start;
            return SIGNATURES[i].format;
        }
    }
    if (viv_rle_is_header(line)) {
        reader->header_ahead = true;
        return VIV_FORMAT_RLE;
    }
    int64_t unused = 0;
    seen->exclaims |= viv_starts_with(line, "!");
    seen->position |= viv_is_position(line, &unused, &unused);
    bool says_nothing =
        viv_made_of(line, "") || viv_starts_with(line, "#") || viv_starts_with(line, "!");
    return says_nothing ? VIV_FORMAT_AUTO : judge_cells(seen, line);
}

static viv_status refuse_unknown(viv_reader *reader, viv_span text, const char *first) {
    viv_error *error = reader->error;
    if (contains(text, '\0')) {
        return VIV_FAIL(error, VIV_ERR_SYNTAX,
                        "this is binary data, or UTF-16 without its mark, and not a pattern");
    }
    if (first == NULL) {
        return VIV_FAIL(error, VIV_ERR_SYNTAX, "there is no pattern here, %s",
                        viv_made_of(text, "\n") ? "as it is empty" : "only comments");
    }
    reader->lineless = false;
    text.at = reader->source.text.at = first;
    viv_span line = viv_trim(viv_take_line(&text));
    int64_t unused = 0;
    return VIV_FAIL(error, VIV_ERR_SYNTAX, "'%.*s' does not start a pattern %s", VIV_QUOTE(line),
                    viv_is_point(line, &unused, &unused)
                        ? "unless the line '#Life 1.06' comes before it"
                        : "in RLE, plaintext, Life 1.05 or 1.06, macrocell or apgcode");
}

viv_status viv_detect_format(viv_reader *reader, viv_format *format) {
    viv_source *source = &reader->source;
    *format = source->binary ? VIV_FORMAT_PNG : VIV_FORMAT_AUTO;
    reader->lineless = true;
    if (source->binary) {
        return VIV_OK;
    }
    viv_span text = viv_source_look_ahead(source);
    VIV_TRY(refuse_other_files(reader, text));
    bool more_follows = viv_span_length(text) == VIV_LOOKAHEAD;
    clues seen = {.start = text.at};
    for (viv_span rest = text; *format == VIV_FORMAT_AUTO && !viv_span_is_empty(rest);) {
        viv_span line = viv_take_line(&rest);
        bool is_a_stub =
            more_follows && line.end == text.end && viv_span_length(line) < SHORTEST_CLUE;
        *format = is_a_stub ? VIV_FORMAT_AUTO : judge_line(reader, &seen, line);
    }
    /* Comments or a first row may go on past what is seen. A wrong guess is refused later. */
    if (*format == VIV_FORMAT_AUTO && !seen.prose && (seen.short_runs || more_follows)) {
        *format = seen.exclaims && seen.first == NULL ? VIV_FORMAT_PLAINTEXT : VIV_FORMAT_RLE;
    }
    if (*format == VIV_FORMAT_AUTO) {
        return refuse_unknown(reader, text, seen.first);
    }
    source->text.at = seen.start;
    reader->lineless = false;
    return VIV_OK;
}
