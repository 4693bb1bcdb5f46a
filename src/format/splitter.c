#include "format/splitter.h"

#include "format/dblife.h"
#include "format/detect.h"
#include "format/dots.h"
#include "format/inline_rule.h"
#include "format/opening.h"
#include "format/rle.h"
#include "format/talk.h"

#include <string.h>

void viv_splitter_open(viv_splitter *splitter, int descriptor, viv_span memory,
                       const viv_limits *limits) {
    *splitter = (viv_splitter){.reader.limits = viv_limits_resolve(limits)};
    viv_reader *reader = &splitter->reader;
    splitter->account = viv_account_of(&reader->limits);
    splitter->text.account = &splitter->account;
    viv_pen_start(&reader->pen, 0, 0, &reader->limits);
    viv_source_open(&reader->source, descriptor, memory, &reader->pen.builder);
}

void viv_splitter_close(viv_splitter *splitter) {
    VIV_FREE_LIST(&splitter->text);
    viv_source_close(&splitter->reader.source);
}

/* Text that does not fit is still passed, so that the next pattern can be read. */
static void keep(viv_splitter *self, viv_span text) {
    if (self->text.count == 0) {
        self->origin.lines_before = self->lines_passed;
    }
    self->too_large = self->too_large ||
                      viv_buffer_add(&self->text, text.at, viv_span_length(text), NULL) != VIV_OK;
}

static void move_to(viv_splitter *self, const char *at) {
    self->reader.source.text.at = at;
}

/* Passes the rest of the line, however long. One that is not kept leaves its end in the text, so
 * that messages count lines rightly. */
static void pass_line(viv_splitter *self, bool is_kept) {
    viv_source *source = &self->reader.source;
    bool ended = false;
    for (viv_span piece; !ended && viv_source_peek_line(source, &piece);) {
        if (is_kept) {
            keep(self, piece);
        }
        ended = viv_source_pass_line(source, piece);
    }
    if (self->text.count > 0) {
        keep(self, viv_span_of("\n"));
    }
    self->lines_passed++;
}

/* Keeps and passes the line, or only as far as `end` if that lies within it. */
static void keep_up_to(viv_splitter *self, viv_span line, const char *end) {
    if (end < line.end) {
        keep(self, (viv_span){line.at, end});
        move_to(self, end);
    } else {
        pass_line(self, true);
    }
}

static bool is_fence(viv_span line) {
    return viv_take_fence(&line);
}

static bool is_one_of(char letter, const char *letters) {
    return letter != '\0' && strchr(letters, letter) != NULL;
}

/* What parts or encloses the cells of a table, and the words of a sentence. */
static size_t separator_length(viv_span text) {
    bool is_mark = !viv_span_is_empty(text) && is_one_of(*text.at, ",;|\"'`()[]<>");
    return is_mark                                                       ? 1
           : viv_starts_with(text, "\xe2\x80\x9c") && *text.at == '\xe2' ? 3 /* curly quotes */
           : viv_starts_with(text, "\xe2\x80\x9d") && *text.at == '\xe2' ? 3
                                                                         : viv_blank_length(text);
}

/* The first word, which is empty if there is none or if a comment comes first. */
static viv_span first_word(viv_span text) {
    for (size_t length = 1; length > 0; text.at += length) {
        length = separator_length(text);
    }
    viv_span word = {text.at, text.at};
    for (bool in_grid = false; !viv_span_is_empty(text) && *text.at != '#'; word.end = ++text.at) {
        /* A rule's grid, as in xq4_153/b3s23:T20,10, has a comma of its own. */
        if (separator_length(text) > 0 && !(in_grid && *text.at == ',')) {
            break;
        }
        in_grid = *text.at == ':' ? viv_contains(word, "/") : in_grid && *text.at != ',';
    }
    return word;
}

/* The apgcode that is the word, or that ends it if it is an address at Catagolue; or nothing. */
static viv_span apgcode_in(viv_span word) {
    static const char folder[] = "/object/";
    const char *address = memmem(word.at, viv_span_length(word), folder, strlen(folder));
    word.at = address != NULL ? address + strlen(folder) : word.at;
    word.end -= !viv_span_is_empty(word) && is_one_of(word.end[-1], ".:");
    return viv_is_apgcode(word) ? word : (viv_span){word.end, word.end};
}

/* What follows a pattern on its line is a count or a remark, unless it is more of the same. */
static void pass_remark(viv_splitter *self) {
    viv_span rest;
    if (!viv_source_peek_line(&self->reader.source, &rest)) {
        return;
    }
    viv_span word = first_word(rest);
    viv_span next = {word.at, rest.end};
    bool is_more = self->after_apgcode ? !viv_span_is_empty(apgcode_in(word))
                                       : viv_is_opening(next) && !viv_is_apgcode(word);
    /* Many files end without a line end, so that joining puts the next one's first line here. */
    bool is_joined = !self->after_apgcode && !viv_span_is_empty(rest) && is_one_of(*rest.at, "#![");
    if (is_joined || is_fence(rest)) {
        return;
    }
    if (is_more) {
        move_to(self, word.at);
    } else {
        pass_line(self, false);
    }
}

static void cut_word(viv_splitter *self, viv_span line, viv_span word) {
    if (word.end == line.end && viv_span_length(line) == VIV_LOOKAHEAD) {
        move_to(self, word.at);
        pass_line(self, true);
        return;
    }
    keep(self, word);
    move_to(self, word.end);
    pass_remark(self);
}

/* Keeps the table that follows an RLE, if there is one. */
static void cut_inline_rule(viv_splitter *self) {
    viv_source *source = &self->reader.source;
    viv_span line;
    viv_span name;
    while (viv_source_peek_line(source, &line) && viv_made_of(line, "")) {
        pass_line(self, false);
    }
    if (viv_source_peek_line(source, &line) && viv_starts_rule(line, &name)) {
        for (viv_rule_scan scan = {0}; viv_peek_rule_line(source, &scan, &line);) {
            viv_span whole;
            viv_source_peek_line(source, &whole);
            keep_up_to(self, whole, line.end);
        }
    }
}

/* An RLE ends at its '!'. Without one, it ends where something starts that cannot be part of it. */
static void cut_rle(viv_splitter *self) {
    viv_source *source = &self->reader.source;
    bool is_first = true;
    for (viv_span line; viv_source_peek_line(source, &line); is_first = false) {
        viv_span name = line;
        if (!is_first && (is_fence(line) || viv_is_whole_rle_header(line) ||
                          viv_take_word(&name, "#N") || viv_is_title(line) ||
                          viv_signature_of(line) != VIV_FORMAT_AUTO || viv_is_apgcode(line))) {
            return;
        }
        viv_span runs = {line.at, viv_find_closing_fence(line)};
        const char *bang = memchr(runs.at, '!', viv_span_length(runs));
        if (viv_starts_with(line, "#")) {
            pass_line(self, true);
        } else if (bang != NULL) {
            cut_word(self, runs, (viv_span){runs.at, bang + 1});
            return;
        } else if (viv_span_length(runs) == VIV_LOOKAHEAD) {
            keep(self, runs);
            move_to(self, runs.end);
        } else {
            keep_up_to(self, line, runs.end);
        }
    }
}

/* The formats other than RLE and apgcodes end only where the next pattern or its comments start. */
static void cut_rows(viv_splitter *self) {
    viv_reader *reader = &self->reader;
    reader->progress = VIV_BEFORE_CELLS;
    bool has_signature = false;
    for (viv_span line; viv_source_peek_line(&reader->source, &line) && !is_fence(line);) {
        bool is_signature = viv_signature_of(line) != VIV_FORMAT_AUTO;
        bool is_row = !has_signature && viv_made_of(line, ".#" VIV_PLAINTEXT_LIVE);
        bool is_comment = !is_row && viv_starts_with(line, "#");
        bool is_blank = viv_made_of(line, "");
        if ((is_signature && has_signature) ||
            (reader->progress != VIV_BEFORE_CELLS && viv_starts_with(line, "!")) ||
            (!is_row && !is_blank && viv_next_pattern_starts(reader, &line))) {
            return;
        }
        has_signature |= is_signature;
        if (is_comment || is_signature || is_blank || viv_is_dblife_moves(line)) {
            pass_line(self, true);
            continue;
        }
        reader->progress = VIV_IN_CELLS;
        /* The next file's title is on the last row, if that had no line end. */
        const char *bang = memchr(line.at, '!', viv_span_length(line));
        bool is_joined = bang != NULL && bang > line.at;
        keep_up_to(self, line, is_joined ? bang : viv_find_closing_fence(line));
    }
}

/* All of an MCell file's lines start with '#', and it has no comments before its first. */
static void cut_mcell(viv_splitter *self) {
    self->text.count = 0;
    viv_span line;
    do {
        pass_line(self, true);
    } while (viv_source_peek_line(&self->reader.source, &line) && !viv_is_mcell(line) &&
             (viv_made_of(line, "") || viv_starts_with(line, "#")) &&
             viv_signature_of(line) == VIV_FORMAT_AUTO && !viv_starts_with(line, "#CXRLE"));
}

static bool starts_rle(viv_span line) {
    line.end = viv_find_closing_fence(line);
    bool is_long_row =
        viv_made_of(line, "0123456789bo") && viv_contains(line, "o") && !viv_made_of(line, "bo");
    return viv_rle_is_header(line) || viv_is_rle_runs(line) || is_long_row ||
           (viv_contains(line, "$") && viv_rle_is_cells(line));
}

static bool starts_rows(const viv_splitter *self, viv_span line) {
    if (viv_signature_of(line) != VIV_FORMAT_AUTO || viv_is_dblife_moves(line)) {
        return true;
    }
    line = viv_trim((viv_span){line.at, viv_find_closing_fence(line)});
    if (viv_starts_with(line, "#")) {
        return viv_made_of(line, "#.") && viv_span_length(line) > 1 &&
               (self->rows_may_follow || viv_contains(line, "."));
    }
    return viv_made_of(line, ".#" VIV_PLAINTEXT_LIVE) ||
           (self->rows_may_follow && viv_made_of(line, "0123456789.O") && viv_contains(line, ".O"));
}

/* Whether a line with no pattern was meant to be one, and is no heading or remark. */
static bool is_mistake(const viv_splitter *self, viv_span line) {
    viv_span word = first_word(line);
    const char *underscore = memchr(word.at, '_', viv_span_length(word));
    if ((underscore != NULL && underscore > word.at && viv_is_digit(underscore[-1])) ||
        (viv_contains(word, "$") && viv_contains(word, "o"))) {
        return true;
    }
    bool is_heading = viv_starts_with(word, "apgcode") || viv_trim(line).end[-1] == ':';
    return self->after_apgcode && !is_heading && !viv_made_of(line, "-=_+:,;|\"");
}

/* Looks through a row of a table or a line of talk. True if it has cut a pattern. Otherwise it has
 * passed the line, or moved to where a fence or an RLE starts within it. */
static bool search_line(viv_splitter *self, viv_span line) {
    for (viv_span rest = line, word; word = first_word(rest), !viv_span_is_empty(word);) {
        viv_span onward = {word.at, line.end};
        viv_span code = apgcode_in(word);
        bool is_rle = word.end[-1] == '!' && viv_is_rle_runs(word);
        if (word.at > line.at && is_fence((viv_span){word.at - 1, line.end}) &&
            word.at[-1] == '[') {
            move_to(self, word.at - 1);
            return false;
        }
        if (viv_is_whole_rle_header(onward)) {
            move_to(self, word.at);
            return false;
        }
        if (is_rle || !viv_span_is_empty(code)) {
            self->after_apgcode = !is_rle;
            cut_word(self, line, is_rle ? word : code);
            return true;
        }
        rest.at = word.end;
    }
    bool is_kept = is_mistake(self, line);
    if (is_kept) { /* the reader is to say what is wrong with it, and not with its comments */
        self->text.count = 0;
    }
    pass_line(self, is_kept);
    return is_kept;
}

/* True if a pattern starts at this line, which it has then cut. */
static bool take_line(viv_splitter *self, viv_span line) {
    viv_span rest = line;
    bool rows = !viv_made_of(line, "") && !is_fence(line) && starts_rows(self, line);
    if (viv_made_of(line, "")) {
        pass_line(self, false);
    } else if (viv_take_fence(&rest)) {
        self->rows_may_follow = true;
        move_to(self, rest.at);
    } else if (viv_is_mcell(line)) {
        cut_mcell(self);
        return true;
    } else if (!rows && (viv_starts_with(line, "#") || viv_starts_with(line, "!"))) {
        self->rows_may_follow = viv_starts_with(line, "!");
        pass_line(self, true);
    } else if (rows || starts_rle(line)) {
        self->after_apgcode = self->rows_may_follow = false;
        bool table_may_follow = !rows && viv_header_names_rule(line);
        (rows ? cut_rows : cut_rle)(self);
        if (table_may_follow) {
            cut_inline_rule(self);
        }
        return true;
    } else {
        self->rows_may_follow = false;
        return search_line(self, line);
    }
    return false;
}

bool viv_splitter_next(viv_splitter *self) {
    viv_source *source = &self->reader.source;
    VIV_FREE_LIST(&self->text);
    self->too_large = false;
    viv_source_renew_limit(source);
    self->origin.pattern_line = self->lines_passed + 1;
    while (source->binary && viv_source_fill(source, 1)) { /* a picture is one pattern */
        keep(self, source->text);
        move_to(self, source->text.end);
    }
    for (viv_span line; viv_source_peek_line(source, &line);) {
        self->origin.pattern_line = self->lines_passed + 1;
        if (!self->has_started && viv_refuse_other_files(line, &source->failure) != VIV_OK) {
            return false;
        }
        self->has_started |= !viv_made_of(line, "");
        if (take_line(self, line)) {
            /* A pattern that reaches the point at which the source failed may be cut off. */
            return source->failure.code == VIV_OK || !viv_span_is_empty(source->text);
        }
    }
    return source->binary && source->failure.code == VIV_OK &&
           (self->text.count > 0 || self->too_large);
}
