#include "crawlers/haul.h"

#include "base/memory.h"

#include <stdio.h>
#include <string.h>

viv_pattern *pattern_called(const char *text) {
    viv_pattern *pattern = NULL;
    assert_ok(strchr(text, '!') != NULL
                  ? viv_read_text(&pattern, text, strlen(text), "test", NULL, &test_error)
                  : viv_builtin(&pattern, text, &test_error));
    return pattern;
}

viv_status try_hunt(viv_hunt **hunt, const char *active, const char *reagents,
                    viv_hunt_options options) {
    viv_pattern *patterns[8] = {pattern_called(active)};
    char list[256];
    char *rest = list;
    snprintf(list, sizeof list, "%s", reagents != NULL ? reagents : "");
    while (reagents != NULL && rest != NULL) {
        patterns[++options.reagent_count] = pattern_called(strsep(&rest, ","));
    }
    options.reagents = (const viv_pattern *const *)patterns + 1;
    viv_status status = viv_hunt_new(hunt, patterns[0], &options, &test_error);
    for (size_t i = 0; i <= options.reagent_count; i++) {
        viv_pattern_free(patterns[i]);
    }
    return status;
}

viv_hunt *new_hunt(const char *active, const char *reagents, viv_hunt_options options) {
    viv_hunt *hunt = NULL;
    assert_ok(try_hunt(&hunt, active, reagents, options));
    return hunt;
}

void haul_add(haul *all, const viv_reaction *reaction, int cycles) {
    all->lines = viv_with_room(all->lines, all->count, &all->capacity, sizeof *all->lines);
    assert_true(asprintf(&all->lines[all->count++], "%s %s %d %d %d %d %d %s %d", reaction->active,
                         reaction->reagent, reaction->x, reaction->y, reaction->period,
                         reaction->dx, reaction->dy, viv_symmetry_name(reaction->transform),
                         cycles) > 0);
}

static int compare_lines(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void haul_sort(haul *all) {
    if (all->count == 0) {
        return;
    }
    qsort(all->lines, all->count, sizeof *all->lines, compare_lines);
    size_t kept = 1;
    for (size_t i = 1; i < all->count; i++) {
        if (strcmp(all->lines[i], all->lines[kept - 1]) == 0) {
            free(all->lines[i]);
        } else {
            all->lines[kept++] = all->lines[i];
        }
    }
    all->count = kept;
}

static viv_status keep(void *all, const viv_find *find, viv_error *error) {
    haul_add(all, &find->reaction, find->cycles);
    return VIV_OK;
}

haul haul_in(const viv_hunt *hunt, viv_worker_options options, uint64_t every) {
    haul all = {0};
    viv_hunter *hunter = NULL;
    assert_ok(viv_hunter_new(&hunter, hunt, &options, &test_error));
    for (uint64_t unit = every / 2; unit < viv_hunt_size(hunt).units; unit += every) {
        viv_hunt_tally tally;
        assert_ok(viv_hunter_run(hunter, unit, keep, &all, &tally, &test_error));
        all.tally.placements += tally.placements;
        all.tally.finds += tally.finds;
        all.tally.handed_back += tally.handed_back;
    }
    viv_hunter_free(hunter);
    assert_int_equal(all.tally.finds, all.count);
    haul_sort(&all);
    return all;
}

void haul_free(haul *all) {
    for (size_t i = 0; i < all->count; i++) {
        free(all->lines[i]);
    }
    free(all->lines);
}

void assert_haul_holds(const haul *all, const haul *part) {
    for (size_t i = 0; i < part->count; i++) {
        if (all->count == 0 ||
            !bsearch(&part->lines[i], all->lines, all->count, sizeof *all->lines, compare_lines)) {
            fail_msg("missing: %s", part->lines[i]);
        }
    }
}
