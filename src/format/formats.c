#include "format/formats.h"

#include "base/budget.h"
#include "base/error.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    LONGEST_ENDING = 16
};

#ifdef VIV_WITH_PNG
#define IF_PNG(function) function
#else
#define IF_PNG(function) NULL
#endif

static const viv_format_facts FORMATS[VIV_FORMAT_COUNT] = {
    [VIV_FORMAT_AUTO] = {"auto", "", "", false, false, false, NULL, NULL},
    [VIV_FORMAT_RLE] = {"rle", "RLE", ".rle.", true, true, true, viv_read_rle, viv_write_rle},
    [VIV_FORMAT_PLAINTEXT] = {"plaintext", "plaintext", ".cells.txt.", false, false, false,
                              viv_read_plaintext, viv_write_plaintext},
    [VIV_FORMAT_LIFE_105] = {"life105", "Life 1.05", ".lif.life.l05.", true, false, false,
                             viv_read_life105, viv_write_life105},
    [VIV_FORMAT_LIFE_106] = {"life106", "Life 1.06", ".l06.", false, false, false, viv_read_life106,
                             viv_write_life106},
    [VIV_FORMAT_MACROCELL] = {"macrocell", "macrocell", ".mc.", true, true, true,
                              viv_read_macrocell, viv_write_macrocell},
    [VIV_FORMAT_APGCODE] = {"apgcode", "an apgcode", ".apg.", false, false, false, viv_read_apgcode,
                            viv_write_apgcode},
    [VIV_FORMAT_PNG] = {"png", "PNG", ".png.", true, true, true, IF_PNG(viv_read_png),
                        IF_PNG(viv_write_png)},
};

/* These endings are refused, since other programs would expect another kind of file. Any other
 * unknown ending is just part of the name. */
static const char FOREIGN_ENDINGS[] =
    ".7z.bmp.bz2.csv.gif.htm.html.jpeg.jpg.json.l.lz4.mcl.mp4.pbm.pdf.pgm.ppm.rle3.rule.svg.tar."
    "tgz.tif.tiff.tsv.webm.webp.xml.xz.zip.zst.";

const viv_format_facts *viv_format_facts_of(viv_format format) {
    return &FORMATS[format];
}

const char *viv_format_name(viv_format format) {
    return (unsigned)format < VIV_FORMAT_COUNT ? FORMATS[format].name : "unknown";
}

static bool is_listed(viv_span ending, const char *list) {
    char dotted[LONGEST_ENDING + 3];
    size_t length = viv_span_length(ending);
    snprintf(dotted, sizeof dotted, ".%.*s.", (int)length, ending.at);
    return length <= LONGEST_ENDING && strcasestr(list, dotted) != NULL;
}

/* Gives VIV_FORMAT_AUTO if no format has the ending. */
static viv_format format_with_ending(viv_span ending) {
    for (viv_format format = VIV_FORMAT_RLE; format < VIV_FORMAT_COUNT; format++) {
        if (is_listed(ending, FORMATS[format].endings)) {
            return format;
        }
    }
    return VIV_FORMAT_AUTO;
}

viv_status viv_format_parse(const char *text, viv_format *format, viv_error *error) {
    char name[LONGEST_ENDING + 2] = "";
    size_t length = 0;
    for (const char *at = text; *at != '\0' && length <= LONGEST_ENDING; at++) {
        if (strchr(" .-_", *at) == NULL) {
            name[length++] = *at;
        }
    }
    viv_format ending = format_with_ending(viv_span_of(name));
    for (viv_format known = VIV_FORMAT_AUTO; known < VIV_FORMAT_COUNT; known++) {
        if (strcasecmp(name, FORMATS[known].name) == 0 ||
            (known == ending && known != VIV_FORMAT_AUTO)) {
            *format = known;
            return VIV_OK;
        }
    }
    return VIV_FAIL(error, VIV_ERR_SYNTAX,
                    "'%.80s' is not a format; use rle, plaintext, life105, life106, macrocell, "
                    "apgcode or png",
                    text);
}

const char *viv_fitting_ending(const viv_pattern *pattern) {
    const viv_u128 few_cells = 1 << 22;
    const viv_u128 most_cells = UINT32_MAX; /* of a soup, well within what the RLE writer takes */
    viv_u128 cells = 0;                     /* in the fullest plane */
    uint64_t tiles = 0;
    for (int plane = 0; plane < VIV_MOST_PLANES; plane++) {
        const viv_node *root = viv_pattern_tree(pattern)[plane].root;
        cells = root != NULL && root->population > cells ? root->population : cells;
        tiles += root != NULL ? root->tiles : 0;
    }
    if (cells <= few_cells) {
        return "rle";
    }
    bool shares_tiles = tiles * sizeof(viv_leaf) > viv_pattern_bytes(pattern);
    return shares_tiles || cells > most_cells ? "mc" : "rle";
}

/* Cuts the last ending off a file's name. The first dot of a hidden file starts no ending. */
static viv_span take_ending(viv_span *name) {
    const char *dot = memrchr(name->at, '.', viv_span_length(*name));
    viv_span ending = {name->end, name->end};
    if (dot != NULL && dot > name->at) {
        ending.at = dot + 1;
        name->end = dot;
    }
    return ending;
}

viv_status viv_resolve_write_options(const char *path, const viv_write_options *given,
                                     viv_write_options *options, viv_error *error) {
    *options = given != NULL ? *given : (viv_write_options){0};
    options->limits = viv_limits_resolve(&options->limits);
    if ((unsigned)options->format >= VIV_FORMAT_COUNT) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "%d is not a format", (int)options->format);
    }
    viv_span name = viv_span_of(path != NULL ? basename(path) : "");
    viv_span ending = take_ending(&name);
    if (is_listed(ending, ".gz.")) {
        options->gzip = true;
        ending = take_ending(&name);
    }
    if (options->format != VIV_FORMAT_AUTO) {
        return VIV_OK;
    }
    if (is_listed(ending, FOREIGN_ENDINGS)) {
        return VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                        "patterns are not written as .%.*s; use .rle, .cells, .lif, .mc, .apg or "
                        ".png, or name a format",
                        VIV_QUOTE(ending));
    }
    viv_format format = format_with_ending(ending);
    options->format = format != VIV_FORMAT_AUTO ? format : VIV_FORMAT_RLE;
    return VIV_OK;
}
