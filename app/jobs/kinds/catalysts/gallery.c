/* A catalyst search's gallery. */
#include "jobs/kinds/catalysts/catalysts.h"

#include "base/number.h"
#include "jobs/kinds/catalysts/notes.h"
#include "jobs/kinds/catalysts/ranking.h"
#include "search/conduits/signals.h"

enum {
    ROW,
    NAME,
    KIND,
    SCORE,
    REPEAT,
    PERIOD,
    RECOVERED,
    SOLUTIONS,
    COUNT,
    KNOWN,
    OUTPUTS,
    JUNK,
    CATALYSTS,
    CENTRE
};

const gallery_column CATALYST_COLUMNS[] = {[ROW] = {"Row", true, true},
                                           [NAME] = {"Name", false, false},
                                           [KIND] = {"Kind", false, false},
                                           [SCORE] = {"Score", true, true},
                                           [REPEAT] = {"Repeat", true, true},
                                           [PERIOD] = {"Period", true, true},
                                           [RECOVERED] = {"Recovered", true, true},
                                           [SOLUTIONS] = {"Solutions", true, true},
                                           [COUNT] = {"Count", true, true},
                                           [KNOWN] = {"Known as", false, false},
                                           [OUTPUTS] = {"Outputs", false, false},
                                           [JUNK] = {"Junk", false, true},
                                           [CATALYSTS] = {"Catalysts", false, false},
                                           [CENTRE] = {"Centre", false, false},
                                           {0}};

enum {
    VIEW_MARGIN = 10,
    LEAST_VIEW_WIDTH = 80,
    LEAST_VIEW_HEIGHT = 56,
    FILM_TAIL = 30 /* generations */
};

typedef struct filling {
    gallery *shown;
    const gallery_request *request;
    const search_shapes *shapes;
    solution_layout layout;
    bool is_ungrouped;
} filling;

static void add_place(sqlite3_str *text, const char *name, viv_symmetry orientation, int x, int y) {
    sqlite3_str_appendf(text, orientation == VIV_IDENTITY ? "%s" : "%s %s", name,
                        viv_symmetry_name(orientation));
    sqlite3_str_appendf(text, " at (%d, %d)", x, y);
}

static char *name_outputs(gallery *shown, const viv_description *description) {
    sqlite3_str *text = sqlite3_str_new(NULL);
    for (size_t i = 0; i < description->output_count; i++) {
        const viv_conduit_output *it = &description->outputs[i];
        sqlite3_str_appendall(text, i > 0 ? " + " : "");
        if (it->heading != NULL) {
            sqlite3_str_appendf(text, "%s %s", it->name, it->heading);
        } else {
            add_place(text, it->name, it->orientation, it->x, it->y);
            sqlite3_str_appendf(text, " gen %d", it->generation);
        }
    }
    return gallery_finish_text(shown, text);
}

static char *name_catalysts(const filling *self, const stored_solution *solution) {
    sqlite3_str *text = sqlite3_str_new(NULL);
    for (size_t i = 0; i < solution->count; i++) {
        const viv_placed_catalyst *it = &solution->placed[i];
        const catalyst_shape *shape = &self->shapes->at[it->catalyst];
        sqlite3_str_appendf(text, "%s%s", i > 0 ? " + " : "",
                            it->is_transparent ? "transparent " : "");
        add_place(text, shape->name, shape->plainest[it->orientation], it->x, it->y);
    }
    return gallery_finish_text(self->shown, text);
}

/* A zero leaves the cell empty. */
static void set_number(gallery *shown, gallery_row *row, int column, int64_t number) {
    row->keys[column] = (double)number;
    row->texts[column] = gallery_text(shown, number != 0 ? "%,lld" : "", (sqlite3_int64)number);
}

static void fill_row(const filling *self, gallery_row *row, const described_solution *best) {
    gallery *shown = self->shown;
    const viv_description *it = &best->description;
    const stored_solution *solution = &best->solution;
    row->texts[NAME] = gallery_text(shown, "%s", it->name);
    row->texts[KIND] =
        gallery_text(shown, "%s%s", it->is_clean ? "clean " : "", viv_solution_kind_name(it->kind));
    row->keys[SCORE] = it->score;
    row->texts[SCORE] = gallery_text(shown, "%d", it->score);
    set_number(shown, row, REPEAT, it->repeat_time);
    set_number(shown, row, PERIOD, it->period);
    set_number(shown, row, RECOVERED, solution->recovered);
    set_number(shown, row, SOLUTIONS, self->is_ungrouped ? 0 : (int64_t)best->group_size);
    set_number(shown, row, COUNT, (int64_t)solution->count);
    row->texts[KNOWN] = gallery_text(shown, "%s", it->known != NULL ? it->known : "");
    row->texts[OUTPUTS] = name_outputs(shown, it);
    row->keys[JUNK] = it->junk_cells;
    row->texts[JUNK] =
        gallery_text(shown, "%s%s", it->junk[0] != '\0' ? it->junk : "none",
                     it->survival == VIV_SURVIVES_STABLE_RUN ? ", a catalyst is lost later" : "");
    row->texts[CATALYSTS] = name_catalysts(self, solution);
    row->texts[CENTRE] =
        gallery_text(shown, self->shapes->request.options.symmetry.group > 1 ? "(%g, %g)" : "",
                     solution->centre_x / 2.0, solution->centre_y / 2.0);
}

/* The film shows an oscillator's period, or else goes on until the outputs stand clear. */
static void plan_film(gallery_row *row, const described_solution *best) {
    const viv_description *it = &best->description;
    viv_rect bounds = viv_pattern_bounds(row->pattern);
    int64_t end = best->solution.recovered;
    if (it->output_count > 0) {
        bounds = viv_rect_join(bounds, (viv_rect){it->outputs[0].x, it->outputs[0].y, 3, 3});
        end = viv_max(end, it->outputs[0].clear);
    }
    int64_t width = viv_max(bounds.width + 2 * (int64_t)VIEW_MARGIN, LEAST_VIEW_WIDTH);
    int64_t height = viv_max(bounds.height + 2 * (int64_t)VIEW_MARGIN, LEAST_VIEW_HEIGHT);
    row->lifetime = end + FILM_TAIL;
    row->loop =
        (gallery_loop){.view = {bounds.x - (width - bounds.width) / 2,
                                bounds.y - (height - bounds.height) / 2, width, height},
                       .motion.period = (uint64_t)(it->period > 0 ? it->period : row->lifetime)};
}

static viv_status mark(const filling *self, gallery_row *row, const viv_description *description,
                       viv_error *error) {
    const viv_limits *limits = &self->request->limits;
    VIV_LOCAL_CELLS(one);
    VIV_LOCAL_CELLS(all);
    for (size_t i = 0; i < description->output_count; i++) {
        VIV_TRY(viv_output_cells_at_birth(&one, &description->outputs[i],
                                          &self->layout.active.cells, limits, error));
        VIV_TRY(viv_cells_add_all(&all, &one, (viv_point){0}, error));
    }
    viv_cells_sort(&all);
    return gallery_mark_row(row, &self->layout.catalysts.cells, &all, limits, error);
}

static viv_status lay_out(filling *self, gallery_row *row, const described_solution *best,
                          viv_error *error) {
    const viv_limits *limits = &self->request->limits;
    const viv_cells *catalysts = &self->layout.catalysts.cells;
    VIV_LOCAL_CELLS(all);
    VIV_TRY(layout_fill(&self->layout, self->shapes, &best->solution, error));
    VIV_TRY(viv_cells_union(&all, &self->layout.active.cells, catalysts, error));
    VIV_TRY(mark(self, row, &best->description, error));
    char *comments = sqlite3_mprintf("%s\n", row->texts[CATALYSTS]);
    viv_header header = {.rule = viv_rule_life(),
                         .name = row->texts[row->texts[KNOWN][0] != '\0' ? KNOWN : NAME],
                         .comments = comments};
    viv_status status =
        viv_pattern_from_cells(&row->pattern, all.at, all.count, &header, limits, error);
    sqlite3_free(comments);
    VIV_TRY(status);
    plan_film(row, best);
    return VIV_OK;
}

static viv_status add_row(void *context, const described_solution *best, viv_error *error) {
    filling *self = context;
    gallery_row *row = NULL;
    VIV_TRY(gallery_add_row(self->shown, &self->request->limits, &row, error));
    fill_row(self, row, best);
    if (self->shown->lacks_memory) {
        return VIV_FAIL_MEMORY(error);
    }
    return self->shown->count <= self->request->patterns ? lay_out(self, row, best, error) : VIV_OK;
}

static void write_notes(gallery *shown, const solution_ranking *ranking, bool is_ungrouped,
                        uint64_t placements) {
    const json_t *description = ranking->store->description;
    const char *name = text_in(json_object_get(description, "notes"), "name");
    const json_t *active = json_object_get(description_parameters(description), "active");
    shown->title =
        gallery_text(shown, "Catalysts for %s",
                     name[0] != '\0' ? name : json_string_value(json_array_get(active, 2)));
    sqlite3_str *text = sqlite3_str_new(NULL);
    notes_add_options(text, &ranking->shapes.request);
    sqlite3_str_appendall(text, ".\n");
    notes_add_losses(text, &ranking->shapes.request, description);
    sqlite3_str_appendf(text, "%s, %s", counted(placements, "placement", "placements").text,
                        counted(ranking->solutions, "solution", "solutions").text);
    sqlite3_str_appendf(text, is_ungrouped ? "." : ", %s.",
                        counted(ranking->groups, "outcome", "outcomes").text);
    shown->notes[0] = gallery_finish_text(shown, text);
    if (ranking->glider_eaters > 0) {
        shown->notes[2] = gallery_text(
            shown, "Hidden without --all: %s in which a catalyst only eats an escaping glider.",
            counted(ranking->glider_eaters, "solution", "solutions").text);
    }
}

viv_status catalysts_fill_gallery(gallery *shown, job_store *store, const gallery_request *request,
                                  viv_error *error) {
    shown->columns = CATALYST_COLUMNS;
    shown->has_long_rows = true;
    shown->filter_example = "clean -loaf repeat<100";
    /* The state is read first, so that "Complete" is never said of totals that were not. */
    store_state state;
    VIV_TRY(store_read_state(store, &state, error));
    shown->notes[1] = gallery_text(shown, "%s", state.text);
    uint64_t placements = sql_number(&store->sql, "SELECT sum(trials) FROM units");
    bool wants_all = json_is_true(json_object_get(request->settings, "all"));
    LOCAL_RANKING(ranking);
    VIV_TRY(solution_ranking_open(&ranking, store,
                                  &(ranking_request){.keeps_glider_eaters = wants_all,
                                                     .is_ungrouped = wants_all,
                                                     .most = request->rows,
                                                     .threads = request->threads,
                                                     .limits = request->limits,
                                                     .observer = request->observer},
                                  error));
    write_notes(shown, &ranking, wants_all, placements);
    filling rows = {shown, request, &ranking.shapes, .is_ungrouped = wants_all};
    viv_status status = solution_ranking_visit_best(&ranking, add_row, &rows, error);
    layout_free(&rows.layout);
    return status;
}
