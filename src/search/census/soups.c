/* A soup starts as 256 random bits: from a seed, or the SHA-256 of Catagolue's id for it. They fill
 * an oblong, or a 16x16 tile. A symmetric soup has that tile at its bottom left, and images of it
 * in the other quarters, which may share a row or a column with it. */
#include "search/census/soups.h"

#include "base/error.h"
#include "base/random.h"
#include "pattern/bits.h"

#include <inttypes.h>
#include <sha2.h>
#include <stdio.h>
#include <string.h>

enum {
    SIDE = 16,
    BITS = SIDE * SIDE,
    DISJOINT_SEED_BITS = 20,
    C1 = 0,
    D2_ORTHOGONAL = 1 << VIV_IDENTITY | 1 << VIV_FLIP_Y,
    D2_DIAGONAL = 1 << VIV_IDENTITY | 1 << VIV_SWAP_XY_FLIP,
    C2 = 1 << VIV_IDENTITY | 1 << VIV_ROTATE_180,
    C4 = C2 | 1 << VIV_ROTATE_90 | 1 << VIV_ROTATE_270,
    D4_ORTHOGONAL = C2 | 1 << VIV_FLIP_X | 1 << VIV_FLIP_Y,
    D4_DIAGONAL = C2 | 1 << VIV_SWAP_XY | 1 << VIV_SWAP_XY_FLIP,
    D8 = C4 | D4_ORTHOGONAL | D4_DIAGONAL
};

typedef struct viv_soup_layout {
    const char *name;
    int width, height;
    unsigned symmetries;
} layout;

static const layout LAYOUTS[] = {
    {"C1", 16, 16, C1},
    {"C2_1", 31, 31, C2},
    {"C2_2", 32, 31, C2},
    {"C2_4", 32, 32, C2},
    {"C4_1", 31, 31, C4},
    {"C4_4", 32, 32, C4},
    {"D2_+1", 16, 31, D2_ORTHOGONAL},
    {"D2_+2", 16, 32, D2_ORTHOGONAL},
    {"D2_x", 16, 16, D2_DIAGONAL},
    {"D4_+1", 31, 31, D4_ORTHOGONAL},
    {"D4_+2", 32, 31, D4_ORTHOGONAL},
    {"D4_+4", 32, 32, D4_ORTHOGONAL},
    {"D4_x1", 31, 31, D4_DIAGONAL},
    {"D4_x4", 32, 32, D4_DIAGONAL},
    {"D8_1", 31, 31, D8},
    {"D8_4", 32, 32, D8},
    {"8x32", 32, 8, C1},
    {"4x64", 64, 4, C1},
    {"2x128", 128, 2, C1},
    {"1x256", 256, 1, C1},
    {0},
};

/* Bit x of a row is column x. */
typedef struct tile {
    uint16_t rows[SIDE];
} tile;

const char *viv_soup_symmetry_name(int index) {
    return (size_t)index < sizeof LAYOUTS / sizeof *LAYOUTS ? LAYOUTS[index].name : NULL;
}

static viv_status find_layout(const char *name, const layout **found, viv_error *error) {
    for (*found = LAYOUTS; (*found)->name != NULL; ++*found) {
        if (name == NULL || strcmp((*found)->name, name) == 0) {
            return VIV_OK;
        }
    }
    return VIV_FAIL(error, VIV_ERR_ARGUMENT,
                    "soups have no symmetry '%.40s'; Catagolue's names are such as C1 and D4_+2",
                    name);
}

/* All censuses are stretches of one sequence, in which no seed comes twice. */
viv_soup viv_census_soup(viv_census census, uint64_t index) {
    uint64_t start =
        viv_random_at(0, census.seed >> DISJOINT_SEED_BITS) + census.seed * VIV_CENSUS_MAX_SOUPS;
    return (viv_soup){SIDE, SIDE, viv_random_at(0, start + index), 0.5};
}

/* Reflects it in the diagonal from the top right to the bottom left, by swapping ever smaller
 * squares across that. */
static tile reflect(tile cells) {
    for (int size = SIDE / 2; size > 0; size /= 2) {
        for (int y = 0; y < SIDE; y = (y + size + 1) & ~size) {
            uint64_t differ =
                (cells.rows[y] ^ (uint64_t)cells.rows[y + size] >> size) & viv_lower_halves(size);
            cells.rows[y] ^= (uint16_t)differ;
            cells.rows[y + size] ^= (uint16_t)(differ << size);
        }
    }
    return cells;
}

/* Takes the cells on and above that diagonal from the first, and the rest from the second. */
static tile splice(tile above, tile below) {
    for (int y = 0; y < SIDE; y++) {
        unsigned upper = UINT16_MAX >> y;
        above.rows[y] = (uint16_t)((above.rows[y] & upper) | (below.rows[y] & ~upper));
    }
    return above;
}

/* Replaces the tile in the first words with the whole soup. */
static void add_images(const layout *shape, bool reflects_first, uint64_t *words) {
    tile random;
    for (int y = 0; y < SIDE; y++) {
        random.rows[y] = (uint16_t)words[y];
    }
    unsigned group = shape->symmetries;
    tile reflected = reflect(random);
    tile first = (group & D2_DIAGONAL) == D2_DIAGONAL ? splice(random, reflected)
                 : reflects_first                     ? reflected
                                                      : random;
    /* This is mirrored into the top left and the bottom right. */
    tile second = group == C2            ? (tile){{0}}
                  : group == C4          ? reflected
                  : group == D4_DIAGONAL ? splice(reflected, random)
                                         : first;
    memset(words, 0, (size_t)shape->height * sizeof *words);
    for (int y = 0; y < SIDE; y++) {
        uint64_t row = first.rows[y];
        uint64_t opposite = shape->height > SIDE ? second.rows[y] : 0;
        if (shape->width > SIDE) {
            row |= viv_reverse_bits(second.rows[y]) >> (64 - shape->width);
            opposite |= viv_reverse_bits(first.rows[y]) >> (64 - shape->width);
        }
        words[shape->height - SIDE + y] |= row;
        words[SIDE - 1 - y] |= opposite;
    }
}

/* Each row is the next bytes of the digest, as one number with its highest byte first. */
static void read_digest(const char *root, const char *number, viv_bitmap *bits) {
    SHA2_CTX hash;
    uint8_t digest[SHA256_DIGEST_LENGTH];
    SHA256Init(&hash);
    SHA256Update(&hash, (const uint8_t *)root, strlen(root));
    SHA256Update(&hash, (const uint8_t *)number, strlen(number));
    SHA256Final(digest, &hash);
    viv_bitmap_clear(bits);
    const uint8_t *next = digest;
    for (size_t y = 0; y < (size_t)bits->area.height; y++) {
        for (int64_t x = bits->area.width - 8; x >= 0; x -= 8) {
            bits->words[y * bits->stride + (size_t)x / 64] |= (uint64_t)*next++ << x % 64;
        }
    }
}

/* The seed counts only if the root is NULL. */
static viv_bitmap make_random(const layout *shape, const char *root, const char *number,
                              uint64_t seed, uint64_t *words) {
    int width = shape->symmetries == C1 ? shape->width : SIDE;
    viv_soup random = {width, BITS / width, seed, 0.5};
    viv_bitmap cells = {viv_soup_area(&random), (size_t)(width + 63) / 64, words};
    if (root != NULL) {
        read_digest(root, number, &cells);
    } else {
        viv_soup_read(&random, &cells);
    }
    if (shape->symmetries != C1) {
        /* Catagolue keeps both ways in which versions of apgsearch made C2_2, by their roots. */
        bool reflects_first =
            root != NULL && strcmp(shape->name, "C2_2") == 0 && strncmp(root, "l_", 2) != 0;
        add_images(shape, reflects_first, words);
        cells.area = viv_soup_area(&(viv_soup){shape->width, shape->height});
    }
    return cells;
}

static viv_status make_given(viv_soups *soups, uint64_t index, viv_error *error) {
    const char *text = soups->options.given[index];
    char name[32];
    viv_pattern *pattern = NULL;
    snprintf(name, sizeof name, "soup %" PRIu64, index);
    VIV_TRY(viv_read_text(&pattern, text, strlen(text), name, NULL, error));
    viv_rect bounds = viv_pattern_bounds(pattern);
    viv_soups_free(soups);
    viv_status status =
        bounds.width > VIV_CENSUS_LARGEST_SOUP || bounds.height > VIV_CENSUS_LARGEST_SOUP
            ? VIV_FAIL(error, VIV_ERR_LIMIT, "%s is over %d cells wide or high", name,
                       VIV_CENSUS_LARGEST_SOUP)
            : viv_bitmap_new(&soups->given, bounds.width > 0 ? bounds : (viv_rect){0, 0, 1, 1},
                             error);
    if (status == VIV_OK) {
        viv_pattern_read(pattern, &soups->given);
    }
    viv_pattern_free(pattern);
    return status;
}

viv_status viv_soups_start(viv_soups *soups, viv_census census, const viv_census_options *options,
                           viv_error *error) {
    *soups = (viv_soups){census, options != NULL ? *options : (viv_census_options){0}};
    options = &soups->options;
    if (options->given != NULL && (options->root != NULL || options->symmetry != NULL)) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "soups that are given have no root or symmetry");
    }
    VIV_TRY(find_layout(options->symmetry, &soups->layout, error));
    soups->rule = options->rule != NULL ? *options->rule : viv_rule_life();
    soups->symmetries = soups->layout->symmetries;
    return VIV_OK;
}

void viv_soups_free(viv_soups *soups) {
    viv_bitmap_free(&soups->given);
    soups->given = (viv_bitmap){0};
}

viv_status viv_soups_make(viv_soups *soups, uint64_t index, viv_bitmap *cells, viv_error *error) {
    if (soups->options.given != NULL) {
        VIV_TRY(make_given(soups, index, error));
        *cells = soups->given;
        return VIV_OK;
    }
    char number[24] = "";
    if (soups->options.root != NULL) {
        snprintf(number, sizeof number, "%" PRIu64, index);
    }
    *cells = make_random(soups->layout, soups->options.root, number,
                         viv_census_soup(soups->census, index).seed, soups->words);
    return VIV_OK;
}

viv_status viv_census_pattern(viv_pattern **soup, viv_census census,
                              const viv_census_options *options, uint64_t index, viv_error *error) {
    if (index >= census.soups) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "this census has no soup %" PRIu64, index);
    }
    __attribute__((cleanup(viv_soups_free))) viv_soups soups = {0};
    viv_bitmap cells;
    VIV_TRY(viv_soups_start(&soups, census, options, error));
    VIV_TRY(viv_soups_make(&soups, index, &cells, error));
    return viv_pattern_from_bitmap(soup, &cells, &(viv_header){.rule = soups.rule}, error);
}

viv_status viv_symmetric_soup(viv_pattern **soup, const char *symmetry, const char *id,
                              uint64_t seed, viv_error *error) {
    const layout *shape = NULL;
    uint64_t words[VIV_SOUP_WORDS];
    VIV_TRY(find_layout(symmetry, &shape, error));
    viv_bitmap cells = make_random(shape, id, "", seed, words);
    return viv_pattern_from_bitmap(soup, &cells, &(viv_header){.rule = viv_rule_life()}, error);
}
