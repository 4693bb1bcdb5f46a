#include "jobs/kinds/census/objects.h"

#include <vivace/builtin.h>

#include <string.h>

static bool starts_with(const char *code, const char *prefix) {
    return strncmp(code, prefix, strlen(prefix)) == 0;
}

/* An object that is too large to spell out has "ov_" for its "x". */
static const char *past_prefix(const char *code) {
    return code[0] == 'x' ? code + 1 : starts_with(code, "ov_") ? code + strlen("ov_") : "";
}

const char *object_kind(const char *code) {
    char letter = past_prefix(code)[0];
    return letter == 's'                                        ? "still life"
           : letter == 'p'                                      ? "oscillator"
           : letter == 'q'                                      ? "spaceship"
           : starts_with(code, "yl") || starts_with(code, "zz") ? "growing"
                                                                : "other";
}

const char *object_name(const char *code) {
    return strcmp(code, "yl144_1_16_afb5f3db909e60548f086e22ee3353ac") == 0
               ? "block-laying switch engine"
           : strcmp(code, "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326") == 0
               ? "glider-producing switch engine"
               : viv_builtin_with_apgcode(code);
}

bool is_find(const char *code) {
    const char *rest = past_prefix(code);
    return rest[0] != 's' && !starts_with(rest, "p2_") && strcmp(rest, "p2") != 0;
}
