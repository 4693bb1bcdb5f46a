/* Where two streams pass each other, every piece of one meets every piece of the other, and plain
 * HashLife works out each meeting. Here such a square is split into a forward and a backward layer.
 * If each layer only drifts, and their lanes are apart, the result is the two layers moved and laid
 * over each other.
 *
 * The split follows the headings that the base case leaves in the ids of leaves. Those are only
 * hints. The drift and the lanes are proved from the cells, so a wrong hint costs only time.
 *
 * A lane is a line of cells along the axis. A set of lanes is stored as a leaf, with a bit for each
 * strip of LANES_A_STRIP, modulo STRIPS. Strips that share a bit only forbid the shortcut. */
#include "engine/hash/streams.h"

#include "pattern/bits.h"

enum {
    LANES_A_STRIP = 8,
    /* This is a prime, since builders like to put streams a power of two apart. */
    STRIPS = 1021,
    /* Within a period, cells can stray three steps, and they act on one more. A diagonal step
     * crosses two lanes. */
    LANE_MARGIN = 2 * VIV_SHIP_PERIOD,
    /* An attempt cannot be paused, so it gives up after a few milliseconds. */
    MOST_VISITS = 1 << 16,
    /* Below this level, splitting or joining again costs less than a note. */
    LOWEST_NOTED_LEVEL = 10,
    /* A surplus of fewer meetings may be chance. */
    SURPLUS_MEETINGS = 1000,
    /* Patterns change, so the counts start again, ever more seldom. */
    VISITS_BEFORE_RESET = 1 << 20,
    /* A branch's `headings` has the bits of viv_heading, or else this alone. */
    NOT_ONLY_SHIPS = 4,
    /* A whole step is measured in parts of the square this many levels down. */
    PART_LEVELS = VIV_LOWEST_STREAM_LEVEL - VIV_LEAF_LEVEL,
    RESULT_PARTS = 1 << (PART_LEVELS - 1)
};

/* Two layers are kept as the first two children of a branch, a "pair". */
static const uint64_t SPLIT_TOPIC = UINT64_C(1) << 63; /* from a branch to a pair */
static const uint64_t JOIN_TOPIC = SPLIT_TOPIC + 1;    /* from a pair to a branch */
static const uint64_t FIRST_LANES_TOPIC = JOIN_TOPIC + 1;

static unsigned headings_of(const viv_hash_arena *arena, viv_id node, int level) {
    if (node == 0) {
        return 0;
    }
    if (level == VIV_LEAF_LEVEL) {
        return viv_heading_of(node) != VIV_NO_HEADING ? viv_heading_of(node) : NOT_ONLY_SHIPS;
    }
    viv_hash_branch *branch = viv_branch_at(arena, node);
    unsigned headings = __atomic_load_n(&branch->headings, __ATOMIC_RELAXED);
    if (headings == 0) {
        for (int i = 0; i < 4 && headings < NOT_ONLY_SHIPS; i++) {
            headings |= headings_of(arena, branch->key.children[i], level - 1);
        }
        headings = headings < NOT_ONLY_SHIPS ? headings : NOT_ONLY_SHIPS;
        __atomic_store_n(&branch->headings, (uint8_t)headings, __ATOMIC_RELAXED);
    }
    return headings;
}

/* Once this is false it stays so, and what the attempt finds from then on is void. */
static bool may_go_on(const viv_streams *self) {
    return self->visits < self->last_visit && viv_arena_has_room(self->arena);
}

static viv_id find_branch(viv_streams *self, viv_hash_key key) {
    if ((key.words[0] | key.words[1]) == 0 || !may_go_on(self)) {
        return 0;
    }
    self->visits++;
    return viv_arena_branch(self->arena, key);
}

/* This takes up to sixteen keys, whose cache misses then overlap. */
static void find_branches(viv_streams *self, const viv_hash_key *keys, int count, viv_id *ids) {
    if (may_go_on(self)) {
        viv_arena_branches(self->arena, keys, count, ids);
    } else {
        memset(ids, 0, (size_t)count * sizeof *ids);
    }
    for (int i = 0; i < count; i++) {
        self->visits += ids[i] != 0;
    }
}

static viv_id find_leaf(viv_streams *self, const viv_hash_leaf *leaf) {
    viv_id id = 0;
    if (may_go_on(self)) {
        viv_arena_leaves(self->arena, leaf, 1, &id);
    }
    return id;
}

/* In a void attempt this gives the empty branch, whose result is known. */
static viv_hash_branch *find_note(viv_streams *self, viv_id branch, uint64_t topic) {
    viv_hash_branch *note =
        viv_branch_at(self->arena, find_branch(self, viv_note_key(branch, topic)));
    viv_mark_used(note, self->arena->epoch);
    return note;
}

static void remember(const viv_streams *self, viv_hash_branch *note, viv_id result) {
    if (may_go_on(self)) {
        viv_set_result(note, result);
    }
}

typedef struct layers {
    viv_id forward, backward;
} layers;

static viv_id find_pair(viv_streams *self, layers both) {
    return find_branch(self, (viv_hash_key){{both.forward, both.backward}});
}

static layers split(viv_streams *self, viv_id node, int level) {
    unsigned headings = headings_of(self->arena, node, level);
    if (headings != (VIV_FORWARD | VIV_BACKWARD)) {
        return headings == VIV_FORWARD ? (layers){node, 0} : (layers){0, node};
    }
    viv_hash_branch *note = level >= LOWEST_NOTED_LEVEL ? find_note(self, node, SPLIT_TOPIC) : NULL;
    viv_id pair = note != NULL ? viv_result_of(note) : VIV_UNKNOWN;
    if (viv_is_known(pair)) {
        return (layers){viv_child(self->arena, pair, 0), viv_child(self->arena, pair, 1)};
    }
    viv_hash_key forward;
    viv_hash_key backward;
    for (int i = 0; i < 4; i++) {
        layers child = split(self, viv_child(self->arena, node, i), level - 1);
        forward.children[i] = child.forward;
        backward.children[i] = child.backward;
    }
    layers both = {find_branch(self, forward), find_branch(self, backward)};
    if (note != NULL) {
        remember(self, note, find_pair(self, both));
    }
    return both;
}

static viv_id join_leaves(viv_streams *self, layers both) {
    viv_hash_leaf leaf = *viv_leaf_at(self->arena, both.forward);
    for (int i = 0; i < 16; i++) {
        leaf.words[i] |= viv_leaf_at(self->arena, both.backward)->words[i];
    }
    return find_leaf(self, &leaf);
}

static viv_id join(viv_streams *self, layers both, int level) {
    if (both.forward == 0 || both.backward == 0) {
        return both.forward | both.backward;
    }
    if (level == VIV_LEAF_LEVEL) {
        return join_leaves(self, both);
    }
    viv_id pair = level >= LOWEST_NOTED_LEVEL ? find_pair(self, both) : 0;
    viv_hash_branch *note = level >= LOWEST_NOTED_LEVEL ? find_note(self, pair, JOIN_TOPIC) : NULL;
    viv_id node = note != NULL ? viv_result_of(note) : VIV_UNKNOWN;
    if (viv_is_known(node)) {
        return node;
    }
    viv_hash_key key;
    for (int i = 0; i < 4; i++) {
        layers children = {viv_child(self->arena, both.forward, i),
                           viv_child(self->arena, both.backward, i)};
        key.children[i] = join(self, children, level - 1);
    }
    node = find_branch(self, key);
    if (note != NULL) {
        remember(self, note, node);
        remember(self, find_note(self, node, SPLIT_TOPIC), pair);
    }
    return node;
}

static int lane_of(int axis, int x, int y) {
    viv_ship_move forward = viv_move_along(axis, VIV_FORWARD);
    return x * (forward.y != 0) - y * (int)viv_clamp(forward.x, -1, 1);
}

static void add_strip(viv_hash_leaf *lanes, int strip) {
    unsigned bit = (unsigned)(strip + STRIPS) % STRIPS;
    lanes->words[bit / 64] |= UINT64_C(1) << bit % 64;
}

/* Gives false if the tile does not drift, as far in as one period can be known. */
static bool find_tile_lanes(const viv_streams *self, viv_id tile, viv_ship_move drift,
                            viv_hash_leaf *lanes) {
    viv_hash_tile leaves = viv_tile_of(self->arena, &viv_branch_at(self->arena, tile)->key);
    uint64_t before[VIV_TILE_SIDE];
    uint64_t after[VIV_TILE_SIDE];
    viv_arena_read_tile(self->arena, tile, before);
    self->kernel->advance_period(&leaves, self->rule, after);
    uint64_t differences = 0;
    for (int y = VIV_SHIP_PERIOD; y < VIV_TILE_SIDE - VIV_SHIP_PERIOD; y++) {
        differences |=
            after[y] >> VIV_SHIP_PERIOD ^ before[y - drift.y] >> (VIV_SHIP_PERIOD - drift.x);
    }
    if ((differences & viv_low_bits(VIV_TILE_SIDE - 2 * VIV_SHIP_PERIOD)) != 0) {
        return false;
    }
    /* The strips are counted from a tile's side before the first lane, so that none is negative. */
    const int first = VIV_TILE_SIDE + LANE_MARGIN;
    uint32_t strips = 0;
    for (int y = 0; y < VIV_TILE_SIDE; y++) {
        for (uint64_t cells = before[y]; cells != 0; cells &= cells - 1) {
            int lane = first + lane_of(drift.axis, __builtin_ctzll(cells), y);
            strips |= UINT32_C(7) << (lane - LANE_MARGIN) / LANES_A_STRIP;
        }
    }
    for (; strips != 0; strips &= strips - 1) {
        add_strip(lanes, __builtin_ctz(strips) - first / LANES_A_STRIP);
    }
    return true;
}

_Static_assert(LANE_MARGIN == LANES_A_STRIP, "a cell with its margins covers three strips");

static uint64_t lanes_topic(viv_ship_move drift) {
    return FIRST_LANES_TOPIC + 2 * (uint64_t)drift.axis + (drift.heading == VIV_FORWARD);
}

static viv_id noted_lanes(viv_streams *self, viv_hash_branch *note, int level, viv_ship_move drift);

static void add_lanes(viv_hash_leaf *lanes, const viv_hash_leaf *more, int offset) {
    for (int word = 0; word < 16; word++) {
        for (uint64_t bits = more->words[word]; bits != 0; bits &= bits - 1) {
            add_strip(lanes, 64 * word + __builtin_ctzll(bits) + offset);
        }
    }
}

/* The nine overlapping squares must all drift, and the four in the corners give the lanes. */
static bool find_branch_lanes(viv_streams *self, viv_id branch, int level, viv_ship_move drift,
                              viv_hash_leaf *lanes) {
    const int strips_a_child = (int)(viv_level_side(level - 1) / LANES_A_STRIP % STRIPS);
    viv_hash_key keys[9];
    viv_id ids[9];
    viv_nine_keys(self->arena, branch, keys);
    find_branches(self, keys, 9, ids);
    for (int i = 0; i < 9; i++) {
        keys[i] = viv_note_key(ids[i], lanes_topic(drift));
    }
    find_branches(self, keys, 9, ids);
    for (int i = 0; i < 9; i++) {
        if (ids[i] == 0) {
            continue;
        }
        viv_id found = noted_lanes(self, viv_branch_at(self->arena, ids[i]), level - 1, drift);
        if (found == 0) {
            return false;
        }
        if (i % 3 != 1 && i / 3 != 1) {
            add_lanes(lanes, viv_leaf_at(self->arena, found),
                      lane_of(drift.axis, i % 3 / 2, i / 6) * strips_a_child);
        }
    }
    return true;
}

static viv_id noted_lanes(viv_streams *self, viv_hash_branch *note, int level,
                          viv_ship_move drift) {
    viv_id found = viv_result_of(note);
    viv_mark_used(note, self->arena->epoch);
    if (!viv_is_known(found)) {
        const viv_id branch = note->key.note.branch;
        viv_hash_leaf lanes = {0};
        bool drifts = level == VIV_TILE_LEVEL
                          ? find_tile_lanes(self, branch, drift, &lanes)
                          : find_branch_lanes(self, branch, level, drift, &lanes);
        found = drifts ? find_leaf(self, &lanes) : 0;
        remember(self, note, found);
    }
    return found;
}

/* Gives the lanes that the cells of a branch can touch, or 0 unless they all make this move. */
static viv_id lanes_of(viv_streams *self, viv_id branch, int level, viv_ship_move drift) {
    return noted_lanes(self, find_note(self, branch, lanes_topic(drift)), level, drift);
}

static bool pass_freely(viv_streams *self, layers both, int level, int axis) {
    viv_id forward = lanes_of(self, both.forward, level, viv_move_along(axis, VIV_FORWARD));
    viv_id backward =
        forward != 0 ? lanes_of(self, both.backward, level, viv_move_along(axis, VIV_BACKWARD)) : 0;
    uint64_t common = 0;
    for (int i = 0; i < 16; i++) {
        common |= viv_leaf_at(self->arena, forward)->words[i] &
                  viv_leaf_at(self->arena, backward)->words[i];
    }
    return backward != 0 && common == 0;
}

/* Copies the parts of a node that lie in the grid. Its corner and its side are counted in parts. */
static void cut_into_parts(const viv_hash_arena *arena, viv_id node, int x, int y, int side,
                           viv_id grid[RESULT_PARTS][RESULT_PARTS]) {
    if (node == 0 || x >= RESULT_PARTS || y >= RESULT_PARTS || x + side <= 0 || y + side <= 0) {
        return;
    }
    if (side == 1) {
        grid[y][x] = node;
        return;
    }
    for (int i = 0; i < 4; i++) {
        cut_into_parts(arena, viv_child(arena, node, i), x + i % 2 * side / 2, y + i / 2 * side / 2,
                       side / 2, grid);
    }
}

/* Gives a drifting layer's result. A whole step moves it a part for each cell of `drift`. */
static viv_id moved_middle(viv_streams *self, viv_id layer, viv_ship_move drift) {
    viv_hash_branch *task = viv_branch_at(self->arena, layer);
    viv_id result = viv_result_of(task);
    viv_mark_used(task, self->arena->epoch);
    if (viv_is_known(result)) {
        return result;
    }
    viv_id grid[RESULT_PARTS][RESULT_PARTS] = {{0}};
    cut_into_parts(self->arena, layer, drift.x - RESULT_PARTS / 2, drift.y - RESULT_PARTS / 2,
                   2 * RESULT_PARTS, grid);
    for (int side = RESULT_PARTS / 2; side > 0; side /= 2) {
        viv_hash_key keys[RESULT_PARTS * RESULT_PARTS / 4];
        viv_id ids[RESULT_PARTS * RESULT_PARTS / 4];
        for (int i = 0; i < side * side; i++) {
            const int x = i % side * 2;
            const int y = i / side * 2;
            keys[i] =
                (viv_hash_key){{grid[y][x], grid[y][x + 1], grid[y + 1][x], grid[y + 1][x + 1]}};
        }
        find_branches(self, keys, side * side, ids);
        for (int i = 0; i < side * side; i++) {
            grid[i / side][i % side] = ids[i];
        }
    }
    remember(self, task, grid[0][0]);
    return grid[0][0];
}

/* Along any line of activity, each level has twice the tasks of the one above. Where it has far
 * more, the meetings are new ones, and the shortcut costs less than they do. */
void viv_meetings_add(viv_meetings *meetings, viv_streams *streams) {
    meetings->visits += streams->visits - streams->told_visits;
    streams->told_visits = streams->visits;
    if (meetings->visits > meetings->visits_when_reset * 4 + VISITS_BEFORE_RESET) {
        *meetings = (viv_meetings){.visits = meetings->visits,
                                   .visits_when_reset = meetings->visits,
                                   .lowest_level = VIV_HASH_LEVELS};
    }
    uint64_t *counts = meetings->by_level;
    for (int level = VIV_HASH_LEVELS - 2; level >= VIV_LOWEST_STREAM_LEVEL - 1; level--) {
        counts[level] += streams->new_meetings[level];
        streams->new_meetings[level] = 0;
        if (counts[level] > 3 * counts[level + 1] + SURPLUS_MEETINGS &&
            level + 1 < meetings->lowest_level) {
            meetings->lowest_level = level + 1;
        }
    }
}

viv_id viv_streams_advance(viv_streams *streams, viv_id branch, int level, bool claimed) {
    if (headings_of(streams->arena, branch, level) != (VIV_FORWARD | VIV_BACKWARD)) {
        return VIV_UNKNOWN;
    }
    streams->new_meetings[level] += claimed;
    if (level < streams->meetings->lowest_level) {
        return VIV_UNKNOWN;
    }
    streams->last_visit = streams->visits + MOST_VISITS;
    layers both = split(streams, branch, level);
    for (int i = 0; i < VIV_AXES && may_go_on(streams); i++) {
        int axis = (streams->axis + i) % VIV_AXES;
        if (pass_freely(streams, both, level, axis)) {
            streams->axis = axis;
            layers moved = {
                moved_middle(streams, both.forward, viv_move_along(axis, VIV_FORWARD)),
                moved_middle(streams, both.backward, viv_move_along(axis, VIV_BACKWARD))};
            viv_id result = join(streams, moved, level - 1);
            return may_go_on(streams) ? result : VIV_UNKNOWN;
        }
    }
    return VIV_UNKNOWN;
}
