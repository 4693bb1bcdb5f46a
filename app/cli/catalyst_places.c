#include "cli/catalyst_places.h"

#include <vivace/catalyst_setup.h>

#include "analysis/motion.h"
#include "base/error.h"
#include "base/number.h"
#include "jobs/kinds/catalysts/catalyst_list.h"
#include "jobs/kinds/catalysts/parameters.h"
#include "search/reaction/small_pattern.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    FARTHEST = 100000,
    MOST_FILTERS = 100
};

typedef struct place_reading {
    catalyst_request *request;
    const viv_limits *limits;
    const char *option;
    const viv_pattern *joined;    /* the option's cells so far */
    viv_catalyst_filter *filters; /* has room for the most */
    viv_error error;
} place_reading;

/* Takes over the pattern that a library call has made, unless the call failed. */
static int keep(place_reading *self, viv_status status, viv_pattern *const *made) {
    return cli_check(status == VIV_OK ? request_keep(self->request, *made, &self->error) : status,
                     &self->error);
}

int catalyst_read_generations(const char *text, const char *option, int *from, int *to) {
    viv_span rest = viv_span_of(text);
    int64_t first = 0;
    bool has_number = viv_take_integer(&rest, &first);
    int64_t last = first;
    bool has_range = viv_take(&rest, "-");
    if (!has_number || (has_range && !viv_take_integer(&rest, &last)) || !viv_span_is_empty(rest) ||
        first < 0 || last < viv_max(first, 1) || last > VIV_CATALYST_MAX_GENERATIONS) {
        return CLI_FAIL(EXIT_USAGE, "%s takes generations such as 60 or 20-60, up to %d, not '%s'",
                        option, VIV_CATALYST_MAX_GENERATIONS, text);
    }
    *from = has_range ? (int)first : *from;
    *to = (int)last;
    return EXIT_DONE;
}

static int read_pattern(place_reading *self, const char *text, const viv_pattern **pattern) {
    viv_pattern *read = NULL;
    if (strcasecmp(text, "self") == 0) {
        *pattern = self->request->active;
        return EXIT_DONE;
    }
    CLI_TRY(keep(self,
                 is_catalyst_name(text) ? viv_catalyst_builtin(&read, text, &self->error)
                                        : viv_read_input(&read, text, self->limits, &self->error),
                 &read));
    CLI_TRY(
        cli_check(viv_check_search_rule(read, viv_rule_life(), text, &self->error), &self->error));
    *pattern = read;
    return viv_rect_is_empty(viv_pattern_bounds(read))
               ? CLI_FAIL(EXIT_FAILED, "%s: %s is empty", self->option, text)
               : EXIT_DONE;
}

static bool is_near(int64_t x, int64_t y) {
    return llabs(x) <= FARTHEST && llabs(y) <= FARTHEST;
}

/* Reads "PATTERN[:TURN]@X,Y", or a pattern whose file gives its position. */
static int read_placed(place_reading *self, char *text, const viv_pattern **pattern) {
    char *sign = strrchr(text, '@');
    viv_point corner;
    if (sign == NULL || !viv_is_point(viv_span_of(sign + 1), &corner.x, &corner.y)) {
        CLI_TRY(sign == NULL ? read_pattern(self, text, pattern) : EXIT_DONE);
        return sign == NULL && viv_pattern_header(*pattern)->placed
                   ? EXIT_DONE
                   : CLI_FAIL(EXIT_USAGE,
                              "%s needs a place: PATTERN@X,Y, or an RLE file with #CXRLE Pos=X,Y; "
                              "not '%s'",
                              self->option, text);
    }
    if (!is_near(corner.x, corner.y)) {
        return CLI_FAIL(EXIT_USAGE, "%s takes places up to %d cells away", self->option, FARTHEST);
    }
    *sign = '\0';
    char *colon = strrchr(text, ':');
    viv_symmetry turn = orientation_called(viv_span_of(colon != NULL ? colon + 1 : ""));
    if (colon != NULL && turn != VIV_SYMMETRY_COUNT) {
        *colon = '\0';
    }
    CLI_TRY(read_pattern(self, text, pattern));
    return cli_check(request_place(self->request, pattern,
                                   turn != VIV_SYMMETRY_COUNT ? turn : VIV_IDENTITY, corner,
                                   &self->error),
                     &self->error);
}

static int join(place_reading *self, const viv_pattern *more) {
    viv_pattern *both = NULL;
    if (self->joined != NULL) {
        CLI_TRY(keep(self,
                     viv_pattern_combine(&both, self->joined, more, VIV_UNION, NULL, &self->error),
                     &both));
    }
    self->joined = both != NULL ? both : more;
    return EXIT_DONE;
}

static int add_placed(place_reading *self, char *text) {
    const viv_pattern *pattern = NULL;
    CLI_TRY(read_placed(self, text, &pattern));
    return join(self, pattern);
}

/* Reads "X,Y,W,H", or else a placed pattern. */
static int add_region(place_reading *self, char *text) {
    viv_span rest = viv_span_of(text);
    viv_rect area;
    if (!viv_made_of(rest, "0123456789,-")) {
        return add_placed(self, text);
    }
    if (!viv_take_point(&rest, &area.x, &area.y) || !viv_take(&rest, ",") ||
        !viv_is_point(rest, &area.width, &area.height) || !is_near(area.x, area.y) ||
        viv_min(area.width, area.height) < 1 ||
        viv_max(area.width, area.height) > LONGEST_STORED_SIDE) {
        return CLI_FAIL(EXIT_USAGE, "%s takes X,Y,W,H with sides from 1 to %d, not '%s'",
                        self->option, LONGEST_STORED_SIDE, text);
    }
    viv_bitmap cells;
    viv_pattern *filled = NULL;
    CLI_TRY(cli_check(viv_bitmap_new(&cells, area, &self->error), &self->error));
    memset(cells.words, 0xff, cells.stride * (size_t)area.height * sizeof *cells.words);
    viv_status status = viv_pattern_from_bitmap(
        &filled, &cells, &(viv_header){.rule = viv_rule_life()}, &self->error);
    viv_bitmap_free(&cells);
    CLI_TRY(keep(self, status, &filled));
    return join(self, filled);
}

static int add_filter(place_reading *self, viv_catalyst_filter filter) {
    viv_catalyst_options *options = &self->request->options;
    if (options->filter_count >= MOST_FILTERS) {
        return CLI_FAIL(EXIT_USAGE, "a search takes at most %d filters", MOST_FILTERS);
    }
    self->filters[options->filter_count++] = filter;
    return EXIT_DONE;
}

/* Reads a placed pattern, and then ":GEN" or ":FROM-TO". */
static int add_sighting(place_reading *self, char *text) {
    viv_catalyst_filter filter = {.from = -1};
    char *colon = strrchr(text, ':');
    if (colon == NULL || !viv_is_digit(colon[1])) {
        return CLI_FAIL(EXIT_USAGE, "--at takes PATTERN@X,Y:GEN or PATTERN@X,Y:FROM-TO, not '%s'",
                        text);
    }
    CLI_TRY(catalyst_read_generations(colon + 1, "--at", &filter.from, &filter.to));
    filter.from = filter.from < 0 ? filter.to : filter.from;
    *colon = '\0';
    CLI_TRY(read_placed(self, text, &filter.cells.alive));
    return add_filter(self, filter);
}

static int add_wanted(place_reading *self, char *text) {
    viv_catalyst_filter filter = {
        .is_anywhere = true, .is_alternative = true, .when = VIV_SEEN_AFTER_CONTACTS};
    CLI_TRY(read_pattern(self, text, &filter.cells.alive));
    return add_filter(self, filter);
}

/* Calls `add` with each value of an option that may be given many times. */
static int read_each(place_reading *self, const char *option, const char *values,
                     int (*add)(place_reading *self, char *text)) {
    self->option = option;
    self->joined = NULL;
    if (values == NULL || strcasecmp(values, "none") == 0) {
        return EXIT_DONE;
    }
    char *copy = request_array(self->request, strlen(values), 1);
    if (copy == NULL) {
        return CLI_FAIL(EXIT_FAILED, "out of memory");
    }
    memcpy(copy, values, strlen(values) + 1);
    for (char *text; (text = strsep(&copy, CLI_VALUE_SEPARATOR)) != NULL;) {
        CLI_TRY(add(self, text));
    }
    return EXIT_DONE;
}

/* The search takes the given catalysts for part of the reaction, and so for junk. */
static int limit_junk(place_reading *self, const char *text) {
    const catalyst_request *request = self->request;
    uint64_t junk = 0;
    CLI_TRY(cli_read_count(text, "--junk", 0, FARTHEST, &junk));
    if (request->given != NULL) {
        junk += viv_pattern_population(request->given).low *
                (uint64_t)__builtin_popcount(request->options.symmetry.group | 1);
    }
    if (request->options.filter_count == 0) {
        CLI_TRY(add_filter(self, (viv_catalyst_filter){.when = VIV_SEEN_AFTER_RECOVERY}));
    }
    for (size_t i = 0; i < request->options.filter_count; i++) {
        self->filters[i].limits_junk = true;
        self->filters[i].junk = (int)junk;
    }
    return EXIT_DONE;
}

static int require_given(place_reading *self) {
    viv_pattern *named = NULL;
    viv_header header = {.rule = viv_rule_life(), .name = "the given catalysts"};
    CLI_TRY(keep(self,
                 viv_pattern_derive(&named, self->request->given, 0, 0, &header, &self->error),
                 &named));
    return add_filter(self, (viv_catalyst_filter){.cells.alive = named,
                                                  .when = VIV_SEEN_AFTER_RECOVERY,
                                                  .survival = self->request->options.stable});
}

static int read_filters(place_reading *self, char *const *values) {
    viv_catalyst_options *options = &self->request->options;
    if (values[OPTION_AT] != NULL || values[OPTION_FIND] != NULL) {
        options->filter_count = 0;
    }
    self->filters =
        request_array(self->request, options->filter_count + MOST_FILTERS, sizeof *self->filters);
    if (self->filters == NULL) {
        return CLI_FAIL(EXIT_FAILED, "out of memory");
    }
    for (size_t i = 0; i < options->filter_count; i++) {
        self->filters[i] = options->filters[i];
    }
    options->filters = self->filters;
    CLI_TRY(read_each(self, "--at", values[OPTION_AT], add_sighting));
    CLI_TRY(read_each(self, "--find", values[OPTION_FIND], add_wanted));
    CLI_TRY(values[OPTION_JUNK] != NULL ? limit_junk(self, values[OPTION_JUNK]) : EXIT_DONE);
    return self->request->given != NULL ? require_given(self) : EXIT_DONE;
}

static viv_status check_given(const catalyst_request *request, viv_error *error) {
    viv_rect bounds =
        viv_rect_join(viv_pattern_bounds(request->active), viv_pattern_bounds(request->given));
    if (viv_max(bounds.width, bounds.height) > VIV_CATALYST_MAX_ACTIVE) {
        return VIV_FAIL(
            error, VIV_ERR_LIMIT,
            "the active pattern with --given is too large: a catalyst search takes up to %dx%d",
            VIV_CATALYST_MAX_ACTIVE, VIV_CATALYST_MAX_ACTIVE);
    }
    VIV_LOCAL_CELLS(active);
    VIV_LOCAL_CELLS(given);
    VIV_TRY(viv_cells_of_pattern(&active, request->active, &PATTERN_LIMITS, error));
    VIV_TRY(viv_cells_of_pattern(&given, request->given, &PATTERN_LIMITS, error));
    for (size_t i = 0; i < given.count; i++) {
        if (viv_cells_has_near(&active, given.at[i], 1)) {
            return VIV_FAIL(error, VIV_ERR_ARGUMENT,
                            "--given overlaps or touches the active pattern at (%d, %d)",
                            (int)given.at[i].x, (int)given.at[i].y);
        }
    }
    viv_analysis_setup setup = {viv_rule_life(), PATTERN_LIMITS};
    viv_motion motion;
    VIV_TRY(viv_find_motion(&setup, &given, 1, &motion, NULL, error));
    return motion.period == 1 ? VIV_OK
                              : VIV_FAIL(error, VIV_ERR_ARGUMENT,
                                         "--given takes still lifes that are stable together, and "
                                         "these cells change in one generation");
}

static int check_clear(place_reading *self, const viv_pattern *cells, const char *what) {
    viv_pattern *shared = NULL;
    CLI_TRY(keep(self,
                 viv_pattern_combine(&shared, self->request->options.kept.dead, cells,
                                     VIV_INTERSECTION, self->limits, &self->error),
                 &shared));
    return viv_rect_is_empty(viv_pattern_bounds(shared))
               ? EXIT_DONE
               : CLI_FAIL(EXIT_FAILED, "--clear covers a cell of %s, so it can never stay empty",
                          what);
}

int catalyst_places_read(catalyst_request *request, const cli_arguments *arguments,
                         const viv_limits *limits) {
    char *const *values = arguments->values;
    place_reading self = {request, .limits = limits};
    if (values[OPTION_AREA] != NULL) {
        CLI_TRY(read_each(&self, "--area", values[OPTION_AREA], add_region));
        request->options.area = self.joined;
    }
    if (values[OPTION_CLEAR] != NULL) {
        CLI_TRY(read_each(&self, "--clear", values[OPTION_CLEAR], add_region));
        request->options.kept = (viv_cell_test){.dead = self.joined};
    }
    CLI_TRY(read_each(&self, "--given", values[OPTION_GIVEN], add_placed));
    request->given = self.joined;
    if (request->given != NULL) {
        CLI_TRY(cli_check(check_given(request, &self.error), &self.error));
    }
    if (values[OPTION_CLEAR] != NULL && request->options.kept.dead != NULL) {
        CLI_TRY(check_clear(&self, request->active, "the active pattern"));
        CLI_TRY(request->given != NULL ? check_clear(&self, request->given, "--given") : EXIT_DONE);
    }
    return read_filters(&self, values);
}
