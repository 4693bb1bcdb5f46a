/* A census's gallery: its finds, the commonest and rarest objects, constellations, and soups. */
#include "jobs/kinds/census/census.h"

#include "analysis/analyser.h"
#include "jobs/kinds/census/objects.h"
#include "jobs/kinds/census/totals.h"

#include <vivace/builtin.h>
#include <vivace/format.h>

#include <string.h>

enum {
    ROW,
    COUNT,
    SHARE,
    KIND,
    NAME,
    SAMPLE,
    NUMBER,
    CODE,
    RLE
};

const gallery_column CENSUS_COLUMNS[] = {
    [ROW] = {"Row", true, true},     [COUNT] = {"Count", true, true},
    [SHARE] = {"Share", true, true}, [KIND] = {"Kind", false, false},
    [NAME] = {"Name", false, false}, [SAMPLE] = {"Sample seed", true, false},
    [NUMBER] = {"Soup", true, true}, [CODE] = {"Apgcode", false, false},
    [RLE] = {"RLE", false, false},   {0}};

enum {
    MARGIN = 4,
    SOUP_MARGIN = 24,
    WIDEST_SOUP_VIEW = 192,
    ROWS_FOR_A_RECORD = 4,
    SOUP_GENERATIONS = 200, /* that a soup's picture shows */
    LONGEST_PERIOD = 10000
};

typedef struct gallery_builder {
    gallery *shown;
    const ash_table *ash;
    const gallery_request *request;
    uint64_t objects;
} gallery_builder;

static const char *kind_of(const viv_ash_row *row) {
    static const char *const names[ASH_KINDS] = {[VIV_ASH_CONSTELLATION] = "constellation",
                                                 [VIV_ASH_UNSETTLED] = "unsettled",
                                                 [VIV_ASH_METHUSELAH] = "long-lived",
                                                 [VIV_ASH_DIEHARD] = "diehard",
                                                 [VIV_ASH_LARGE] = "large ash"};
    return row->kind == VIV_ASH_OBJECT ? object_kind(row->code) : names[row->kind];
}

static char *name_of(gallery *shown, const viv_ash_row *row, const viv_limits *limits) {
    if (row->kind >= VIV_ASH_METHUSELAH) {
        return gallery_text(shown, "%s",
                            row->kind == VIV_ASH_LARGE
                                ? counted(row->count, "cell", "cells").text
                                : counted(row->count, "generation", "generations").text);
    }
    const char *name = object_name(row->code);
    VIV_LOCAL_PATTERN(pattern);
    /* Constellations such as the traffic light are built in by their cells alone. */
    if (name == NULL && row->kind == VIV_ASH_CONSTELLATION &&
        viv_read_text(&pattern, row->code, strlen(row->code), "", limits, NULL) == VIV_OK) {
        name = viv_builtin_with_cells(pattern);
    }
    return gallery_text(shown, "%s", name);
}

static viv_status find_motion(gallery_row *row, const viv_limits *limits, viv_error *error) {
    viv_universe *universe = NULL;
    viv_analysis analysis = {0};
    viv_universe_options options = {.engine = VIV_ENGINE_SPARSE, .threads = 1, .limits = *limits};
    VIV_TRY(viv_universe_from_pattern(&universe, row->pattern, &options, error));
    viv_analysis_options patience = {.generations = LONGEST_PERIOD, .only_verdict = true};
    viv_status status = viv_analyse(&analysis, universe, &patience, error);
    if (status == VIV_OK && analysis.motion.period > 0) {
        row->loop.motion = analysis.motion;
    }
    viv_analysis_free(&analysis);
    viv_universe_free(universe);
    return status;
}

/* A row whose code does not spell out its cells is shown by its sample soup. */
static viv_status add_pattern(const gallery_builder *self, gallery_row *row, const viv_ash_row *ash,
                              viv_error *error) {
    const census_request *census = &self->ash->request;
    const viv_limits *limits = &self->request->limits;
    bool has_cells = ash->code[0] == 'x';
    row->loop.motion.period = has_cells ? 1 : SOUP_GENERATIONS;
    if (has_cells) {
        VIV_LOCAL_PATTERN(read);
        VIV_TRY(viv_read_text(&read, ash->code, strlen(ash->code), ash->code, limits, error));
        viv_header header = *viv_pattern_header(read);
        header.rule = census->rule;
        VIV_TRY(viv_pattern_derive(&row->pattern, read, 0, 0, &header, error));
        VIV_TRY(ash->code[1] != 's' ? find_motion(row, limits, error) : VIV_OK);
    } else {
        VIV_TRY(viv_census_pattern(&row->pattern, census->census, &census->options, ash->sample,
                                   error));
    }
    viv_rect bounds = viv_pattern_bounds(row->pattern);
    int64_t side = viv_max(bounds.width, bounds.height);
    side = has_cells ? side + 2 * (int64_t)MARGIN
                     : viv_min(side + 2 * (int64_t)SOUP_MARGIN, WIDEST_SOUP_VIEW);
    row->loop.view = (viv_rect){bounds.x - (side - bounds.width) / 2,
                                bounds.y - (side - bounds.height) / 2, side, side};
    return VIV_OK;
}

/* A soup that was given has no seed. Its RLE is long, so only the notable rows show that. */
static void add_sample(const gallery_builder *self, gallery_row *row, const viv_ash_row *ash) {
    gallery *shown = self->shown;
    char *name = soup_name(self->ash->parameters, ash->sample);
    bool is_given = self->ash->request.options.given != NULL;
    bool is_short = name != NULL && strlen(name) <= LONGEST_SHOWN_SOUP;
    bool is_notable = !is_summed(ash->kind) || (ash->kind == VIV_ASH_OBJECT && is_find(ash->code));
    shown->lacks_memory |= name == NULL;
    row->keys[NUMBER] = (double)ash->sample;
    row->texts[NUMBER] = gallery_text(shown, is_given ? "%llu" : "", (sqlite3_uint64)ash->sample);
    row->texts[SAMPLE] = gallery_text(shown, "%s", is_given ? "" : name);
    row->texts[RLE] = gallery_text(shown, "%s", is_given && is_short && is_notable ? name : "");
    if (is_short) {
        row->command = gallery_text(shown, "%z", soup_command(self->ash->parameters, name));
    }
    sqlite3_free(name);
}

/* The heading goes with the first row of a section, and is then used up. */
static viv_status add_row(const gallery_builder *self, const char **heading, size_t index,
                          viv_error *error) {
    gallery *shown = self->shown;
    const viv_limits *limits = &self->request->limits;
    const viv_ash_row *ash = &self->ash->rows.at[index];
    bool is_object = ash->kind == VIV_ASH_OBJECT;
    bool is_record = ash->kind >= VIV_ASH_METHUSELAH;
    double share = is_object ? 100 * (double)ash->count / (double)self->objects : 0;
    gallery_row *row = NULL;
    VIV_TRY(gallery_add_row(shown, limits, &row, error));
    row->heading = *heading;
    *heading = NULL;
    row->keys[COUNT] = (double)ash->count;
    row->keys[SHARE] = share;
    row->texts[COUNT] = gallery_text(shown, is_record ? "" : "%,llu", (sqlite3_uint64)ash->count);
    row->texts[SHARE] =
        gallery_text(shown, !is_object ? "" : (share < 1e-3 ? "%.1e%%" : "%.4f%%"), share);
    row->texts[KIND] = gallery_text(shown, "%s", kind_of(ash));
    row->texts[NAME] = name_of(shown, ash, limits);
    row->texts[CODE] = gallery_text(shown, "%s", is_record ? "" : ash->code);
    add_sample(self, row, ash);
    return shown->count <= self->request->patterns ? add_pattern(self, row, ash, error) : VIV_OK;
}

static viv_status add_finds(const gallery_builder *self, viv_error *error) {
    const char *heading = "Spaceships, oscillators above period 2 and growing patterns";
    for (size_t i = ash_table_count(self->ash, VIV_ASH_OBJECT); i-- > 0;) {
        VIV_TRY(is_find(self->ash->rows.at[i].code) ? add_row(self, &heading, i, error) : VIV_OK);
    }
    return VIV_OK;
}

static viv_status add_other_objects(const gallery_builder *self, size_t common, size_t rare,
                                    viv_error *error) {
    const viv_ash_row *rows = self->ash->rows.at;
    const size_t kinds = ash_table_count(self->ash, VIV_ASH_OBJECT);
    const char *headings[] = {"The commonest other objects", "The rarest other objects"};
    size_t others = 0;
    for (size_t i = 0; i < kinds; i++) {
        others += !is_find(rows[i].code);
    }
    for (size_t i = 0, place = 0; i < kinds; i++) {
        if (!is_find(rows[i].code) && (++place <= common || place + rare > others)) {
            VIV_TRY(add_row(self, &headings[place > common], i, error));
        }
    }
    return VIV_OK;
}

static viv_status add_first(const gallery_builder *self, const char *heading, viv_ash_kind kind,
                            size_t most, viv_error *error) {
    for (size_t i = 0; i < most && i < ash_table_count(self->ash, kind); i++) {
        VIV_TRY(add_row(self, &heading, self->ash->starts[kind] + i, error));
    }
    return VIV_OK;
}

static char *title_of(gallery *shown, const ash_table *ash) {
    const viv_census_options *options = &ash->request.options;
    const char *rule = text_in(ash->parameters, "rule");
    sqlite3_str *text = sqlite3_str_new(NULL);
    sqlite3_str_appendf(text, "Census of %s", counted(ash->soups, "soup", "soups").text);
    sqlite3_str_appendf(text, options->symmetry != NULL ? " of symmetry %s" : "",
                        options->symmetry);
    sqlite3_str_appendf(text, rule[0] != '\0' ? " under %s" : "", rule);
    if (options->given != NULL) {
        sqlite3_str_appendall(text, ", from the input");
    } else if (options->root != NULL) {
        sqlite3_str_appendf(text, ", from root %s", options->root);
    } else {
        sqlite3_str_appendf(text, ", from seed %llu", (sqlite3_uint64)ash->request.census.seed);
    }
    return gallery_finish_text(shown, text);
}

static void add_notes(const gallery_builder *self) {
    gallery *shown = self->shown;
    const ash_table *ash = self->ash;
    size_t unsettled = ash_table_count(ash, VIV_ASH_UNSETTLED);
    shown->title = title_of(shown, ash);
    shown->notes[0] = gallery_text(
        shown, "%s of %s; %s%s did not settle.", counted(self->objects, "object", "objects").text,
        counted(ash_table_count(ash, VIV_ASH_OBJECT), "kind", "kinds").text,
        unsettled == most_unsettled(ash->request.census) ? "at least " : "",
        counted(unsettled, "soup", "soups").text);
    shown->notes[1] = gallery_text(
        shown, "To see a sample: %z",
        soup_command(ash->parameters, ash->request.options.given != NULL ? "RLE" : "SEED"));
    shown->notes[2] = gallery_text(shown, "%s", ash->state.text);
    if (ash->soups_for_records < ash->soups) {
        shown->notes[3] =
            gallery_text(shown, "Version 0.1 counted %s, and kept no records of lifespan or size.",
                         counted(ash->soups - ash->soups_for_records, "soup", "soups").text);
    }
}

viv_status census_fill_gallery(gallery *shown, job_store *store, const gallery_request *request,
                               viv_error *error) {
    size_t few = (request->rows + 1) / 2;
    size_t records = (size_t)viv_clamp((int64_t)request->rows / ROWS_FOR_A_RECORD, 1, MOST_RECORDS);
    LOCAL_ASH_TABLE(ash);
    VIV_TRY(ash_table_load(&ash, store, error));
    VIV_TRY(ash_table_find_records(&ash, records, &request->limits, error));
    shown->columns = CENSUS_COLUMNS;
    shown->has_chart = true;
    shown->has_long_rows = ash.request.options.given != NULL;
    shown->filter_example = "oscillator count<10";
    gallery_builder self = {.shown = shown, .ash = &ash, .request = request};
    for (size_t i = 0; i < ash_table_count(&ash, VIV_ASH_OBJECT); i++) {
        self.objects += ash.rows.at[i].count;
    }
    add_notes(&self);
    VIV_TRY(add_finds(&self, error));
    VIV_TRY(add_other_objects(&self, request->rows, few, error));
    VIV_TRY(add_first(&self, "The commonest constellations", VIV_ASH_CONSTELLATION, few, error));
    VIV_TRY(add_first(&self, "The longest-lived soups", VIV_ASH_METHUSELAH, records, error));
    VIV_TRY(
        add_first(&self, "The longest-lived that leave nothing", VIV_ASH_DIEHARD, records, error));
    VIV_TRY(add_first(&self, "The largest final populations", VIV_ASH_LARGE, records, error));
    return add_first(&self, "Soups that did not settle", VIV_ASH_UNSETTLED, few, error);
}
