/* A signature, an RLE header or a code fence marks where a pattern starts, whatever talk comes
 * before it. Without one, the first line that is no comment must itself look like cells.
 *
 * Rows with 'X', '#' or dblife's counts can also be talk, comments or RLE, so they count as
 * plaintext only once the lines after them have shown nothing else. */
#include "format/detect.h"

#include "base/error.h"
#include "format/dblife.h"
#include "format/dots.h"
#include "format/opening.h"
#include "format/rle.h"
#include "format/talk.h"

#include <string.h>

enum {
    /* A line that the window cuts shorter than this could be taken for any format. */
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
    {"@RULE", "a Golly rule table, not a pattern; in a pattern's file it follows the cells"},
    {"3D version", "three-dimensional RLE3, which is not supported"},
};

/* These are the clues from the lines since the start of the file, or since the last fence. */
typedef struct clues {
    const char *start;
    const char *first; /* the first line that is no comment */
    bool position;     /* a #P line */
    bool exclaims;     /* a comment that starts with '!' */
    bool prose;        /* a line that is not RLE either */
    bool short_runs;   /* the lines that are RLE are like "3o", which no word is */
    bool first_is_row; /* of plaintext or dblife */
    bool only_rows;    /* so are the lines after it */
    bool dots;         /* one of those has a dead cell */
    bool capitals;     /* one has a capital, so that they are not the first rows of an RLE */
    bool hash_rows, hash_comments; /* lines that start with '#' and may be rows, or cannot be */
} clues;

viv_status viv_refuse_other_files(viv_span text, viv_error *error) {
    viv_span first = {text.at, text.at};
    while (viv_made_of(first, "") && !viv_span_is_empty(text)) {
        first = viv_take_line(&text);
    }
    for (size_t i = 0; i < sizeof OTHER_FILES / sizeof *OTHER_FILES; i++) {
        if (viv_starts_with(first, OTHER_FILES[i].start)) {
            return VIV_FAIL(error, VIV_ERR_UNSUPPORTED, "this is %s", OTHER_FILES[i].what);
        }
    }
    return VIV_OK;
}

/* As in Golly, dblife's counts need a comment or other rows before them. */
static bool may_be_row(viv_span line, bool is_first, bool exclaims) {
    bool counted =
        viv_made_of(line, "0123456789.O") && (!is_first || (exclaims && viv_contains(line, ".O")));
    return counted || viv_made_of(line, ".#" VIV_PLAINTEXT_LIVE) || viv_is_dblife_moves(line);
}

static bool has_only_hash_rows(const clues *seen) {
    return seen->first == NULL && seen->hash_rows && !seen->hash_comments;
}

static viv_format judge_cells(clues *seen, viv_span line) {
    bool is_first = seen->first == NULL;
    seen->first = is_first ? line.at : seen->first;
    if (is_first && viv_made_of(line, "." VIV_LIFE_105_LIVE)) {
        return seen->position ? VIV_FORMAT_LIFE_105 : VIV_FORMAT_PLAINTEXT;
    }
    if (is_first && viv_is_apgcode(line)) {
        return VIV_FORMAT_APGCODE;
    }
    seen->only_rows = (is_first || seen->only_rows) && may_be_row(line, is_first, seen->exclaims);
    seen->first_is_row |= is_first && seen->only_rows;
    seen->dots |= viv_contains(line, ".");
    seen->capitals |= viv_contains(line, "XO");
    seen->prose |= !viv_rle_is_cells(line);
    seen->short_runs = (is_first || seen->short_runs) && viv_made_of(line, "0123456789bo") &&
                       !viv_made_of(line, "bo");
    bool ends_a_row = viv_contains(line, "$!");
    return !seen->prose && ends_a_row ? VIV_FORMAT_RLE : VIV_FORMAT_AUTO;
}

/* Rows with dead cells, or in a fence of their own, are a pattern whatever starts next. */
static bool ends_plaintext(const viv_reader *reader, const clues *seen, viv_span line) {
    bool drawn = seen->only_rows && seen->dots;
    if (viv_take_fence(&line)) {
        return drawn || (reader->fenced &&
                         (seen->first != NULL ? seen->only_rows : has_only_hash_rows(seen)));
    }
    return drawn && (viv_signature_of(line) != VIV_FORMAT_AUTO || viv_rle_is_header(line) ||
                     (seen->capitals && viv_is_opening(line)));
}

/* Gives the format that this line settles, or VIV_FORMAT_AUTO if it is not yet clear. */
static viv_format judge_line(viv_reader *reader, clues *seen, viv_span line) {
    if (seen->short_runs && (viv_starts_with(line, "!") || viv_take_fence(&line))) {
        return VIV_FORMAT_RLE;
    }
    if (ends_plaintext(reader, seen, line)) {
        return VIV_FORMAT_PLAINTEXT;
    }
    if (viv_take_fence(&line)) {
        *seen = (clues){.start = line.at};
        reader->fenced = true;
    }
    line.end = reader->fenced ? viv_find_closing_fence(line) : line.end;
    if (viv_signature_of(line) != VIV_FORMAT_AUTO) {
        seen->start = seen->first != NULL ? line.at : seen->start;
        return viv_signature_of(line);
    }
    if (viv_rle_is_header(line)) {
        reader->header_ahead = true;
        return VIV_FORMAT_RLE;
    }
    int64_t unused = 0;
    seen->exclaims |= viv_starts_with(line, "!");
    seen->position |= viv_is_position(line, &unused, &unused);
    if (viv_starts_with(line, "#")) {
        bool is_row = viv_made_of(line, "#.");
        seen->hash_comments |= !is_row;
        seen->hash_rows |= is_row && viv_span_length(viv_trim(line)) > 1;
    }
    bool says_nothing =
        viv_made_of(line, "") || viv_starts_with(line, "#") || viv_starts_with(line, "!");
    return says_nothing ? VIV_FORMAT_AUTO : judge_cells(seen, line);
}

static viv_status refuse_unknown(viv_reader *reader, viv_span text, const char *first) {
    viv_error *error = reader->error;
    if (memchr(text.at, '\0', viv_span_length(text)) != NULL) {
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
    return VIV_FAIL(
        error, VIV_ERR_SYNTAX, "'%.*s' does not start a pattern %s", VIV_QUOTE(line),
        viv_is_point(line, &unused, &unused)
            ? "unless the line '#Life 1.06' comes before it"
            : "in RLE, plaintext, dblife, Life 1.05 or 1.06, macrocell, MCell or apgcode");
}

/* Gives where the first MCell file in the text starts, or NULL. */
static const char *find_mcell(viv_span text, bool *fenced) {
    for (*fenced = false; !viv_span_is_empty(text);) {
        viv_span line = viv_take_line(&text);
        *fenced ^= viv_take_fence(&line);
        if (viv_is_mcell(line)) {
            return line.at;
        }
    }
    return NULL;
}

viv_status viv_detect_format(viv_reader *reader, viv_format *format) {
    viv_source *source = &reader->source;
    *format = source->binary ? VIV_FORMAT_PNG : VIV_FORMAT_AUTO;
    reader->lineless = true;
    if (source->binary) {
        return VIV_OK;
    }
    viv_span text = viv_source_look_ahead(source);
    VIV_TRY(viv_refuse_other_files(text, reader->error));
    bool more_follows = viv_span_length(text) == VIV_LOOKAHEAD;
    clues seen = {.start = text.at};
    for (viv_span rest = text; *format == VIV_FORMAT_AUTO && !viv_span_is_empty(rest);) {
        viv_span line = viv_take_line(&rest);
        bool is_a_stub =
            more_follows && line.end == text.end && viv_span_length(line) < SHORTEST_CLUE;
        *format = is_a_stub ? VIV_FORMAT_AUTO : judge_line(reader, &seen, line);
    }
    /* After talk, MCell's signature may be just a comment of another format. */
    bool fenced = false;
    const char *mcell =
        *format == VIV_FORMAT_AUTO || viv_is_mcell(text) ? find_mcell(text, &fenced) : NULL;
    if (mcell != NULL) {
        reader->is_mcell = true;
        reader->fenced = fenced;
        reader->lineless = false;
        return viv_keep_earlier_talk(reader, mcell);
    }
    if (*format == VIV_FORMAT_AUTO && !seen.short_runs &&
        (seen.first_is_row || has_only_hash_rows(&seen))) {
        *format = VIV_FORMAT_PLAINTEXT;
    }
    /* Comments or a first row may run past the window. If this guess is wrong, its reader fails. */
    if (*format == VIV_FORMAT_AUTO && !seen.prose && (seen.short_runs || more_follows)) {
        *format = seen.exclaims && seen.first == NULL ? VIV_FORMAT_PLAINTEXT : VIV_FORMAT_RLE;
    }
    if (*format == VIV_FORMAT_AUTO) {
        return refuse_unknown(reader, text, seen.first);
    }
    reader->lineless = false;
    return viv_keep_earlier_talk(reader, seen.start);
}
