#include "base/error.h"
#include "image/image.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define KERNELS_OF(cpu, suffix) [cpu] = &viv_image_##suffix,
static const viv_image_kernels *const KERNELS[VIV_CPU_COUNT] = {VIV_EACH_CPU(KERNELS_OF)};

const char *viv_binarize_name(viv_binarize_method method) {
    static const char *const names[VIV_BINARIZE_COUNT] = {"sharpen", "threshold", "motion"};
    return (unsigned)method < VIV_BINARIZE_COUNT ? names[method] : NULL;
}

viv_status viv_binarize_parse(const char *text, viv_binarize_options *options, viv_error *error) {
    size_t length = strcspn(text, ":");
    bool has_level = text[length] == ':';
    const char *digits = text + length + has_level;
    char *end = NULL;
    long level = strtol(digits, &end, 10);
    if (has_level && (!isdigit((unsigned char)*digits) || *end != '\0' || level > 255)) {
        return VIV_FAIL(error, VIV_ERR_SYNTAX, "the level is a grey from 0 to 255, not '%s'",
                        digits);
    }
    for (viv_binarize_method method = 0; method < VIV_BINARIZE_COUNT; method++) {
        const char *name = viv_binarize_name(method);
        if (strlen(name) == length && strncasecmp(text, name, length) == 0) {
            *options = (viv_binarize_options){method, has_level, (int)level, VIV_CPU_AUTO};
            return VIV_OK;
        }
    }
    return VIV_FAIL(error, VIV_ERR_SYNTAX,
                    "the ways are sharpen[:FLOOR], threshold[:LEVEL] and motion[:LEVEL], not '%s'",
                    text);
}

static bool has_size(const viv_image *image, viv_rect area) {
    return image != NULL && image->width == area.width && image->height == area.height;
}

viv_status viv_binarize(viv_bitmap *cells, const viv_image *image, const viv_image *before,
                        const viv_binarize_options *options, viv_error *error) {
    viv_binarize_options wanted = options != NULL ? *options : (viv_binarize_options){0};
    bool motion = wanted.method == VIV_BINARIZE_MOTION;
    if (viv_binarize_name(wanted.method) == NULL || wanted.level < 0 || wanted.level > 255) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "there is no such method or level");
    }
    if (viv_rect_is_empty(cells->area) || !has_size(image, cells->area)) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "the cells must have the picture's size");
    }
    if (motion && !has_size(before, cells->area)) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "motion needs two pictures of one size");
    }
    VIV_TRY(viv_cpu_resolve(&wanted.cpu, error));
    wanted.cpu = viv_cpu_for_narrow_lanes(wanted.cpu);
    int level = viv_binarize_level(image, &wanted);
    if (wanted.method == VIV_BINARIZE_SHARPEN) {
        KERNELS[wanted.cpu]->sharpen(cells, image, level);
    } else {
        KERNELS[wanted.cpu]->compare(cells, image, motion ? before : NULL, level);
    }
    return VIV_OK;
}
