#include "search/census/growth_names.h"

#include "analysis/analyser.h"
#include "base/error.h"

#include <inttypes.h>
#include <math.h>
#include <md5.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    LONGEST_PERIOD = 4800, /* Catagolue's names are defined by this */
    /* Most periods are below this, so it is tried first, and then doubled. */
    USUAL_PERIOD = LONGEST_PERIOD / 8,
    /* Uneven growth is sampled at this stride, until its age has doubled so often, or the
     * populations of one doubling add up to so many cells. */
    POWER_STRIDE = 512,
    DOUBLINGS = 3,
    MOST_SAMPLED_CELLS = 5000000
};

static viv_status take_sample(viv_universe *universe, uint64_t stride, double *population,
                              viv_error *error) {
    viv_measure measure;
    VIV_TRY(viv_universe_step(universe, stride, VIV_NO_DEADLINE, error));
    VIV_TRY(viv_universe_measure(universe, &measure, error));
    *population = viv_count_as_double(measure.population);
    return VIV_OK;
}

/* Tells whether the rise over `span` generations is the same `shift` generations later. */
static bool rise_repeats(const int64_t *populations, int count, int span, int shift) {
    for (const int64_t *at = populations; at < populations + count; at++) {
        if (at[span] - at[0] != at[shift + span] - at[shift]) {
            return false;
        }
    }
    return true;
}

/* There are three times as many populations as `longest`. The sums wrap at 32 bits, as those in
 * Catagolue's names did. */
static void spell_linear(const int64_t *populations, int longest, char name[VIV_GROWTH_NAME_SIZE]) {
    int period = 1;
    int subperiod = 1;
    while (period < longest && !rise_repeats(populations, longest, period, period)) {
        period++;
    }
    if (period == longest) {
        return;
    }
    while (!rise_repeats(populations, longest, period, subperiod)) {
        subperiod++;
    }
    uint32_t moments[3] = {0};
    for (int i = 0; i < period; i++) {
        uint32_t rise = (uint32_t)(populations[i + subperiod] - populations[i]);
        moments[0] += rise;
        moments[1] += rise * rise;
        moments[2] += rise * rise * rise;
    }
    if ((int32_t)moments[0] > 0) {
        char text[32];
        char digest[MD5_DIGEST_STRING_LENGTH];
        int length = snprintf(text, sizeof text, "%" PRId32 "#%" PRId32, (int32_t)moments[1],
                              (int32_t)moments[2]);
        snprintf(name, VIV_GROWTH_NAME_SIZE, "yl%d_%d_%" PRIu32 "_%s", period, subperiod,
                 moments[0], MD5Data((const uint8_t *)text, (size_t)length, digest));
    }
}

viv_status viv_name_linear_growth(const viv_pattern *pattern, bool is_expected,
                                  const viv_universe_options *engine,
                                  char name[VIV_GROWTH_NAME_SIZE], viv_error *error) {
    VIV_LOCAL_UNIVERSE(universe);
    VIV_TRY(viv_universe_from_pattern(&universe, pattern, engine, error));
    int64_t *populations = calloc((size_t)3 * LONGEST_PERIOD, sizeof *populations);
    viv_status status = populations != NULL ? VIV_OK : VIV_FAIL_MEMORY(error);
    const int longest = is_expected ? LONGEST_PERIOD : USUAL_PERIOD;
    name[0] = '\0';
    int tried = USUAL_PERIOD;
    for (int count = 1; count <= 3 * longest && status == VIV_OK && name[0] == '\0'; count++) {
        double population = 0;
        status = take_sample(universe, count > 1, &population, error);
        populations[count - 1] = (int64_t)population;
        if (count == 3 * tried) {
            spell_linear(populations, tried, name);
            tried *= 2;
        }
    }
    free(populations);
    return status;
}

/* A replicator's population rises and falls within each doubling of its age, so the means of whole
 * doublings are compared. Its power is log2(3) - 1. */
viv_status viv_name_other_growth(const viv_pattern *pattern, uint64_t age,
                                 const viv_universe_options *engine, const char **name,
                                 viv_error *error) {
    VIV_LOCAL_UNIVERSE(universe);
    VIV_TRY(viv_universe_from_pattern(&universe, pattern, engine, error));
    double means[DOUBLINGS];
    double population = viv_population_of(pattern);
    double sum = 0;
    int count = 0;
    for (; count < DOUBLINGS && (count < 2 || sum < MOST_SAMPLED_CELLS); count++) {
        uint64_t samples = age / POWER_STRIDE << count;
        sum = 1;
        for (uint64_t i = 0; i < samples; i++) {
            double before = population;
            VIV_TRY(take_sample(universe, POWER_STRIDE, &population, error));
            sum += (before + population) / 2;
        }
        means[count] = sum / (double)samples;
    }
    double power = log2(means[count - 1] / means[0]) / (count - 1);
    *name = power < 0.15  ? "PATHOLOGICAL"
            : power < 0.8 ? "zz_REPLICATOR"
            : power < 1.3 ? "zz_LINEAR"
            : power < 1.9 ? "zz_EXPLOSIVE"
                          : "zz_QUADRATIC";
    return VIV_OK;
}
