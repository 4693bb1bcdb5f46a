#include "pattern/builder.h"

#include "base/error.h"
#include "pattern/bits.h"

void viv_builder_start(viv_builder *builder, int64_t x, int64_t y, const viv_limits *limits) {
    const uint64_t half = UINT64_C(1) << (VIV_TOP_LEVEL - 1);
    *builder = (viv_builder){
        .limits = viv_limits_resolve(limits), .x = (uint64_t)x - half, .y = (uint64_t)y - half};
    builder->account = viv_account_of(&builder->limits);
}

void viv_builder_discard(viv_builder *builder) {
    viv_node_release(builder->path[VIV_TOP_LEVEL]);
    builder->path[VIV_TOP_LEVEL] = builder->path[VIV_TILE_LEVEL] = NULL;
}

viv_status viv_builder_new_node(viv_builder *builder, int level, viv_node **node,
                                viv_error *error) {
    VIV_TRY(viv_check_cancel(builder->limits.cancel, error));
    viv_account *account = builder->payer != NULL ? builder->payer : &builder->account;
    if (!viv_account_take(account, viv_node_bytes(level))) {
        return viv_account_refuse_pattern(account, error);
    }
    *node = viv_node_new(level);
    if (*node == NULL) {
        viv_account_release(account, viv_node_bytes(level));
        return VIV_FAIL_MEMORY(error);
    }
    (*node)->budget = builder->limits.shared;
    return VIV_OK;
}

/* Finds or makes the tile at an offset in the root. Tiles mostly come near the last one, so the
 * walk starts from the ancestor that they share. */
static viv_status find_tile(viv_builder *builder, uint64_t x, uint64_t y, uint64_t **rows,
                            viv_error *error) {
    viv_node **path = builder->path;
    int level = VIV_TOP_LEVEL;
    if (path[VIV_TILE_LEVEL] != NULL) {
        level = 64 - __builtin_clzll((x ^ builder->path_x) | (y ^ builder->path_y) | 63);
    } else if (path[VIV_TOP_LEVEL] == NULL) {
        VIV_TRY(viv_builder_new_node(builder, VIV_TOP_LEVEL, &path[VIV_TOP_LEVEL], error));
    }
    for (; level > VIV_TILE_LEVEL; level--) {
        path[VIV_TILE_LEVEL] = NULL; /* no whole path is known if this walk fails */
        uint64_t quadrant = (x >> (level - 1) & 1) | (y >> (level - 1) & 1) << 1;
        viv_node **child = &((viv_branch *)path[level])->children[quadrant];
        if (*child == NULL) {
            VIV_TRY(viv_builder_new_node(builder, level - 1, child, error));
        }
        path[level - 1] = *child;
    }
    builder->path_x = x;
    builder->path_y = y;
    *rows = ((viv_leaf *)path[VIV_TILE_LEVEL])->rows;
    return VIV_OK;
}

viv_status viv_builder_add_run(viv_builder *builder, int64_t x, int64_t y, int64_t length,
                               viv_error *error) {
    VIV_TRY(viv_check_rect((viv_rect){x, y, length, 1}, error));
    VIV_TRY(viv_check_budget((double)length / VIV_TILE_SIDE * sizeof(viv_leaf),
                             builder->limits.memory, "a run of live cells", error));
    uint64_t column = (uint64_t)x - builder->x;
    uint64_t row = (uint64_t)y - builder->y;
    while (length > 0) {
        uint64_t *rows = NULL;
        VIV_TRY(find_tile(builder, column, row, &rows, error));
        int64_t count = viv_min(length, 64 - (int64_t)(column % 64));
        rows[row % 64] |= viv_low_bits(count) << column % 64;
        column += (uint64_t)count;
        length -= count;
    }
    return VIV_OK;
}

viv_status viv_builder_add_word(viv_builder *builder, int64_t x, int64_t y, uint64_t cells,
                                viv_error *error) {
    if (cells == 0) {
        return VIV_OK;
    }
    int64_t last = 63 - __builtin_clzll(cells);
    if (viv_min(x, y) < -VIV_MAX_COORDINATE || y > VIV_MAX_COORDINATE ||
        x > VIV_MAX_COORDINATE - last) {
        return VIV_FAIL_OFF_THE_PLANE(error);
    }
    uint64_t column = (uint64_t)x - builder->x;
    uint64_t row = (uint64_t)y - builder->y;
    uint64_t parts[2] = {cells << column % 64, cells >> 1 >> (63 - column % 64)};
    for (uint64_t i = 0; i < 2; i++) {
        if (parts[i] != 0) {
            uint64_t *rows = NULL;
            VIV_TRY(find_tile(builder, column + 64 * i, row, &rows, error));
            rows[row % 64] |= parts[i];
        }
    }
    return VIV_OK;
}

/* `part` is the piece of `cells` that lies in one tile. */
static viv_status add_to_tile(viv_builder *builder, const viv_bitmap *cells, viv_rect part,
                              viv_error *error) {
    int64_t first_bit = part.x - cells->area.x;
    int64_t shift = first_bit % 64;
    const uint64_t *from = viv_bitmap_row(cells, part.y) + first_bit / 64;
    uint64_t mask = viv_low_bits(part.width);
    uint64_t gathered[VIV_TILE_SIDE];
    uint64_t any = 0;
    for (int64_t i = 0; i < part.height; i++) {
        const uint64_t *words = from + (size_t)i * cells->stride;
        uint64_t spill = shift + part.width > 64 ? words[1] << (64 - shift) : 0;
        gathered[i] = (words[0] >> shift | spill) & mask;
        any |= gathered[i];
    }
    if (any != 0) {
        uint64_t column = (uint64_t)part.x - builder->x;
        uint64_t row = (uint64_t)part.y - builder->y;
        uint64_t *rows = NULL;
        VIV_TRY(find_tile(builder, column, row, &rows, error));
        for (int64_t i = 0; i < part.height; i++) {
            rows[row % 64 + (uint64_t)i] |= gathered[i] << column % 64;
        }
    }
    return VIV_OK;
}

/* Gives the distance from `at` to the end of its tile, or to `end` if that is nearer. */
static int64_t within_tile(int64_t at, int64_t end, uint64_t corner) {
    return viv_min(end - at, 64 - (int64_t)(((uint64_t)at - corner) % 64));
}

viv_status viv_builder_add_bitmap(viv_builder *builder, const viv_bitmap *cells, viv_error *error) {
    viv_rect area = cells->area;
    VIV_TRY(viv_check_rect(area, error));
    viv_rect part = {0};
    for (part.y = area.y; part.y < area.y + area.height; part.y += part.height) {
        part.height = within_tile(part.y, area.y + area.height, builder->y);
        for (part.x = area.x; part.x < area.x + area.width; part.x += part.width) {
            part.width = within_tile(part.x, area.x + area.width, builder->x);
            VIV_TRY(add_to_tile(builder, cells, part, error));
        }
    }
    return VIV_OK;
}

static viv_node *finish_subtree(viv_node *node) {
    if (node == NULL) {
        return NULL;
    }
    for (int quadrant = 0; quadrant < 4 && node->level > VIV_TILE_LEVEL; quadrant++) {
        viv_node **child = &((viv_branch *)node)->children[quadrant];
        *child = finish_subtree(*child);
    }
    return viv_node_finish(node);
}

viv_tree viv_builder_take_tree(viv_builder *builder) {
    viv_tree tree = {finish_subtree(builder->path[VIV_TOP_LEVEL]), builder->x, builder->y};
    builder->path[VIV_TOP_LEVEL] = builder->path[VIV_TILE_LEVEL] = NULL;
    return tree;
}

viv_status viv_builder_finish(viv_builder *builder, const viv_header *header, viv_pattern **pattern,
                              viv_error *error) {
    return viv_pattern_from_tree(pattern, viv_builder_take_tree(builder), header, error);
}

viv_status viv_pattern_from_bitmap(viv_pattern **pattern, const viv_bitmap *cells,
                                   const viv_header *header, viv_error *error) {
    viv_builder builder;
    viv_builder_start(&builder, cells->area.x, cells->area.y, &(viv_limits){.memory = UINT64_MAX});
    viv_status status = viv_builder_add_bitmap(&builder, cells, error);
    if (status == VIV_OK) {
        status = viv_builder_finish(&builder, header, pattern, error);
    }
    viv_builder_discard(&builder);
    return status;
}
