/* A hunt's gallery. */
#include "jobs/kinds/hunt/hunt.h"

#include "base/number.h"
#include "jobs/kinds/hunt/placing.h"
#include "jobs/kinds/hunt/ranking.h"
#include "search/crawlers/track_text.h"
#include "search/reaction/small_pattern.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    ROW,
    SPEED,
    SCORE,
    FINDS,
    CYCLES,
    PERIOD,
    SHIFT,
    PHASE,
    REAGENT,
    WAKE,
    DEBRIS,
    LANES,
    FOLLOWER,
    KNOWN
};

const gallery_column HUNT_COLUMNS[] = {[ROW] = {"Row", true, true},
                                       [SPEED] = {"Speed", false, true},
                                       [SCORE] = {"Score", true, true},
                                       [FINDS] = {"Finds", true, true},
                                       [CYCLES] = {"Cycles", true, true},
                                       [PERIOD] = {"Period", true, true},
                                       [SHIFT] = {"Shift", false, false},
                                       [PHASE] = {"Phase", true, true},
                                       [REAGENT] = {"Reagent", false, false},
                                       [WAKE] = {"Wake", false, false},
                                       [DEBRIS] = {"Debris", false, true},
                                       [LANES] = {"Lanes", false, false},
                                       [FOLLOWER] = {"Follower", false, true},
                                       [KNOWN] = {"Known as", false, false},
                                       {0}};

enum {
    VIEW_WIDTH = 120,
    VIEW_HEIGHT = 80,
    WARM_UP_CYCLES = 3 /* so that the picture has debris behind the crawler */
};

/* Its key is the objects that a cycle leaves. */
static void name_debris(gallery *shown, gallery_row *row, const stored_find *find) {
    json_auto_t *debris = json_loads(find->debris, 0, NULL);
    sqlite3_str *text = sqlite3_str_new(NULL);
    const char *name = NULL;
    const json_t *count = NULL;
    json_object_foreach(debris, name, count) {
        sqlite3_str_appendall(text, sqlite3_str_length(text) > 0 ? ", " : "");
        if (find->wake_cycles == 0) {
            row->keys[DEBRIS] += 1e6;
        } else {
            sqlite3_str_appendf(text, "%lld ", json_integer_value(count));
            row->keys[DEBRIS] += (double)json_integer_value(count);
        }
        sqlite3_str_appendall(text, name);
    }
    if (find->wake_cycles > 1 && json_object_size(debris) > 0) {
        sqlite3_str_appendf(text, ", all in %d cycles", find->wake_cycles);
        row->keys[DEBRIS] /= find->wake_cycles;
    }
    sqlite3_str_appendall(text,
                          find->wake_cycles > 0 && json_object_size(debris) == 0 ? "none" : "");
    row->texts[DEBRIS] = gallery_finish_text(shown, text);
}

/* Gliders go by their heading alone, as in "NW -12, SW 7". */
static char *name_lanes(gallery *shown, const stored_find *find) {
    json_auto_t *ships = json_loads(find->ships, 0, NULL);
    sqlite3_str *text = sqlite3_str_new(NULL);
    for (size_t i = 0; i < json_array_size(ships); i++) {
        const char *name = text_in(json_array_get(ships, i), "name");
        name += strncmp(name, "glider_", strlen("glider_")) == 0 ? strlen("glider_") : 0;
        sqlite3_str_appendf(text, "%s%s %lld", i > 0 ? ", " : "", name,
                            number_in(json_array_get(ships, i), "lane"));
    }
    return gallery_finish_text(shown, text);
}

/* Gives "(3, 4)", or "(3, 4) flip_x". */
static char *name_place(gallery *shown, json_int_t x, json_int_t y, const char *transform) {
    return gallery_text(shown, strcmp(transform, "id") == 0 ? "(%lld, %lld)" : "(%lld, %lld) %s", x,
                        y, transform);
}

static void fill_wake(gallery *shown, gallery_row *row, const stored_find *find) {
    json_auto_t *follower = json_loads(find->follower, 0, NULL);
    row->texts[WAKE] = gallery_text(
        shown, "%s",
        find->clean_fuse ? "clean fuse" : (find->gives_back ? "gives back" : find->wake));
    name_debris(shown, row, find);
    row->texts[LANES] = name_lanes(shown, find);
    json_int_t delay = number_in(follower, "delay");
    row->keys[FOLLOWER] = (double)llabs(delay);
    row->texts[FOLLOWER] =
        follower == NULL
            ? gallery_text(shown, "")
            : gallery_text(shown, "%lld %s at %z", llabs(delay), delay < 0 ? "earlier" : "later",
                           name_place(shown, number_in(follower, "x"), number_in(follower, "y"),
                                      text_in(follower, "transform")));
}

static void fill_row(gallery *shown, gallery_row *row, const ranked_find *best, bool has_tracks) {
    const stored_find *find = &best->find;
    viv_reaction reaction = find_reaction(find);
    viv_motion motion = viv_track_motion(&reaction);
    row->keys[SPEED] = hypot((double)motion.dx, (double)motion.dy) / fmax(1, (double)motion.period);
    row->keys[SCORE] = find->score;
    row->keys[FINDS] = (double)best->velocity_finds;
    row->keys[CYCLES] = find->cycles;
    row->keys[PERIOD] = find->period;
    row->keys[PHASE] = find->phase;
    bool breaks = find->cycles < VIV_LONG_TRACK_CYCLES;
    row->texts[SPEED] = gallery_text(shown, "%s", find->speed);
    row->texts[SCORE] = gallery_text(shown, has_tracks ? "%d" : "", find->score);
    row->texts[FINDS] = gallery_text(shown, "%,llu", (sqlite3_uint64)best->velocity_finds);
    row->texts[CYCLES] =
        gallery_text(shown, !has_tracks ? "" : (breaks ? "breaks after %d" : "%d+"), find->cycles);
    row->texts[PERIOD] = gallery_text(shown, "%d", find->period);
    row->texts[SHIFT] = name_place(shown, find->dx, find->dy, find->transform);
    row->texts[PHASE] = gallery_text(shown, "%d", find->phase);
    row->texts[KNOWN] = gallery_text(shown, "%s", find->known);
    fill_wake(shown, row, find);
}

/* A pair that improves on a single is shown as that and a clean-up. */
static viv_status name_reagents(gallery *shown, gallery_row *row, const stored_find *find,
                                const viv_cells *main, const json_t *reagents,
                                const viv_limits *limits, viv_error *error) {
    sqlite3_str *text = sqlite3_str_new(NULL);
    viv_status status = placing_spell(text, find, reagents, main, limits, error);
    row->texts[REAGENT] = gallery_finish_text(shown, text);
    return status;
}

/* The output is where the active pattern first comes back. */
static viv_status mark_track(gallery_row *row, const viv_reaction *reaction,
                             const viv_limits *limits, viv_error *error) {
    VIV_LOCAL_CELLS(active);
    VIV_LOCAL_CELLS(all);
    VIV_LOCAL_CELLS(reagents);
    VIV_LOCAL_CELLS(output);
    VIV_TRY(viv_cells_of_rle(&active, reaction->active, (viv_point){0}, limits, error));
    VIV_TRY(viv_cells_of_pattern(&all, row->pattern, limits, error));
    VIV_TRY(viv_cells_combine(&reagents, &all, &active, (viv_point){0}, VIV_DIFFERENCE, error));
    VIV_TRY(viv_cells_map(&output, &active, viv_reaction_map(reaction, viv_cells_bounds(&active)),
                          error));
    return gallery_mark_row(row, &reagents, &output, limits, error);
}

static viv_status lay_track(gallery_row *row, const stored_find *find, int copies,
                            const viv_limits *limits, viv_error *error) {
    viv_reaction reaction = find_reaction(find);
    viv_pattern *bare = NULL;
    VIV_TRY(viv_track_pattern(&bare, &reaction, copies, error));
    char *name = sqlite3_mprintf("Crawler at %s, on %s", row->texts[SPEED], row->texts[REAGENT]);
    char *comments =
        sqlite3_mprintf("It moves by (%d, %d) in %d generations%s%s.\n", reaction.dx, reaction.dy,
                        reaction.period, reaction.transform != VIV_IDENTITY ? ", under " : "",
                        reaction.transform != VIV_IDENTITY ? find->transform : "");
    viv_header header = {.rule = viv_rule_life(), .name = name, .comments = comments};
    viv_status status = viv_pattern_derive(&row->pattern, bare, 0, 0, &header, error);
    sqlite3_free(name);
    sqlite3_free(comments);
    viv_pattern_free(bare);
    VIV_TRY(status);
    VIV_TRY(mark_track(row, &reaction, limits, error));

    viv_motion motion = viv_track_motion(&reaction);
    /* A lap is the one, two or four cycles after which the pattern is back unturned. */
    int64_t cycles_a_lap = (int64_t)motion.period / reaction.period;
    int64_t laps = viv_clamp(viv_min(find->cycles, copies) / cycles_a_lap - 1, 0,
                             viv_divide_up(WARM_UP_CYCLES, cycles_a_lap));
    row->loop =
        (gallery_loop){.view = {laps * motion.dx - VIEW_WIDTH / 2,
                                laps * motion.dy - VIEW_HEIGHT / 2, VIEW_WIDTH, VIEW_HEIGHT},
                       .start = (uint64_t)laps * motion.period,
                       .motion = motion};
    row->lifetime = (int64_t)copies * reaction.period;
    return VIV_OK;
}

/* Spells the options that the hunt was given, as they are typed. */
static char *spell_parameters(gallery *shown, const json_t *parameters) {
    sqlite3_str *text = sqlite3_str_new(NULL);
    const json_t *reagents = json_object_get(parameters, "reagents");
    if (json_array_size(reagents) > 6) {
        sqlite3_str_appendf(text, "%d reagents", (int)json_array_size(reagents));
    }
    for (size_t i = 0; i < json_array_size(reagents) && json_array_size(reagents) <= 6; i++) {
        const json_t *pair = json_array_get(reagents, i);
        bool is_named = json_string_length(json_array_get(pair, 0)) > 0;
        sqlite3_str_appendf(text, "%s%s", i > 0 ? ", " : "",
                            json_string_value(json_array_get(pair, is_named ? 0 : 1)));
    }
    sqlite3_str_appendall(text, ";");
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach((json_t *)parameters, name, value) {
        if (json_is_integer(value) || json_is_true(value)) {
            sqlite3_str_appendf(text, json_is_true(value) ? " --%s" : " --%s %lld", name,
                                json_integer_value(value));
        }
    }
    return gallery_text(shown, "With %z", sqlite3_str_finish(text));
}

static viv_status write_notes(gallery *shown, job_store *store, viv_error *error) {
    const json_t *parameters = description_parameters(store->description);
    const json_t *notes = json_object_get(store->description, "notes");
    const char *name = text_in(notes, "name");
    const char *comments = text_in(notes, "comments");
    shown->title = gallery_text(shown, "Crawlers of %s",
                                name[0] != '\0' ? name : text_in(parameters, "active"));
    if (comments[0] != '\0') {
        shown->notes[0] = gallery_text(shown, "%.*s", (int)strlen(comments) - 1, comments);
    }
    shown->notes[1] = spell_parameters(shown, parameters);
    /* The state is read first, so that "Complete" is never said of totals that were not. */
    store_state state;
    VIV_TRY(store_read_state(store, &state, error));
    shown->notes[3] = gallery_text(shown, "%s", state.text);
    SQL_LOCAL(totals, &store->sql,
              "SELECT * FROM (SELECT sum(trials), sum(recurrences) FROM units),"
              " (SELECT sum(finds), count(*) FROM velocities)");
    if (sql_next(&store->sql, totals)) {
        shown->notes[2] =
            gallery_text(shown, "%s, %s, %s at %s.",
                         counted(sql_count(totals, 0), "placement", "placements").text,
                         counted(sql_count(totals, 1), "recurrence", "recurrences").text,
                         counted(sql_count(totals, 2), "find", "finds").text,
                         counted(sql_count(totals, 3), "velocity", "velocities").text);
    }
    return sql_status(&store->sql, error);
}

viv_status hunt_fill_gallery(gallery *shown, job_store *store, const gallery_request *request,
                             viv_error *error) {
    const json_t *reagents =
        json_object_get(description_parameters(store->description), "reagents");
    shown->columns = HUNT_COLUMNS;
    shown->has_long_rows = true;
    shown->filter_example = "block -blinker debris<4";
    VIV_TRY(write_notes(shown, store, error));
    int copies = (int)number_in(request->settings, "copies");
    __attribute__((cleanup(singles_free))) single_set singles = {0};
    __attribute__((cleanup(ranking_free))) ranking best = {0};
    VIV_TRY(singles_load(&singles, store, request, error));
    VIV_TRY(ranking_load(&best, store, &singles, request, error));
    if (best.hidden > 0) {
        shown->notes[4] =
            gallery_text(shown, "Hidden without --all: %s whose second reagent improves nothing.",
                         counted(best.hidden, "find", "finds").text);
    }
    for (size_t i = 0; i < best.count; i++) {
        const stored_find *find = &best.at[i].find;
        gallery_row *row = NULL;
        VIV_TRY(gallery_add_row(shown, &request->limits, &row, error));
        fill_row(shown, row, &best.at[i], hunt_has_tracks(store));
        VIV_TRY(name_reagents(shown, row, find, singles_improved(&singles, find), reagents,
                              &request->limits, error));
        VIV_TRY(i < request->patterns ? lay_track(row, find, copies, &request->limits, error)
                                      : VIV_OK);
    }
    return sql_status(&store->sql, error);
}
