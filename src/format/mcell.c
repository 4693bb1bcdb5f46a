/* Reading the files of Mirek's Cellebration, as Golly does. Each line starts with a keyword, and
 * the "#L" lines hold runs, in which A to X are states 1 to 24 and a letter from a adds 24. */
#include "base/error.h"
#include "format/talk.h"
#include "rule/rule.h"

/* Two rules of the game "Rules table" are known by their numbers. */
#define LIFE_TABLE "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1"
#define HISTORY_TABLE "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2"

typedef struct board {
    int64_t width, height, wraps;
    char other_game[48]; /* the name of a game whose rules are not read */
    bool extended_history;
} board;

bool viv_is_mcell(viv_span text) {
    viv_span first = {text.at, text.at};
    while (viv_made_of(first, "") && !viv_span_is_empty(text)) {
        first = viv_take_line(&text);
    }
    return viv_starts_with(first, "#MCell");
}

static bool is_just(viv_span text, const char *words) {
    return viv_take(&text, words) && viv_made_of(text, "");
}

static viv_status check_game(viv_reader *reader, const board *game) {
    if (game->other_game[0] == '\0' || reader->has_rule) {
        return VIV_OK;
    }
    return VIV_FAIL(reader->error, VIV_ERR_UNSUPPORTED,
                    "MCell's game '%s' is not supported; only Life, Generations and Larger than "
                    "Life are",
                    game->other_game);
}

static viv_status read_rule(viv_reader *reader, board *game, viv_span text) {
    viv_span rest = text;
    if (reader->has_rule) {
        return VIV_OK;
    }
    if (reader->progress != VIV_BEFORE_CELLS) {
        return VIV_FAIL(reader->error, VIV_ERR_SYNTAX, "the rule must come before the cells");
    }
    if (viv_take(&rest, HISTORY_TABLE)) {
        game->extended_history = viv_take(&rest, ",");
        return viv_reader_set_rule(reader, viv_span_of("LifeHistory"));
    }
    if (is_just(text, LIFE_TABLE)) {
        return viv_reader_set_rule(reader, viv_span_of("Life"));
    }
    /* A later "#GOLLY" line may still name the rule of another game. */
    return game->other_game[0] != '\0' ? VIV_OK : viv_reader_set_rule(reader, text);
}

static unsigned translate(const viv_reader *reader, const board *game, unsigned state) {
    if (game->extended_history) {
        state = state == 8 ? 4 : state == 3 ? 5 : state == 5 ? 3 : state;
    }
    /* MCell colours the live cells of a two-state rule by their age. */
    return state < viv_reader_states(reader) ? state : 1;
}

static viv_status read_runs(viv_reader *reader, const board *game, viv_span runs) {
    VIV_TRY(check_game(reader, game));
    reader->progress = VIV_IN_CELLS;
    for (viv_skip_blanks(&runs); !viv_span_is_empty(runs); viv_skip_blanks(&runs)) {
        const viv_span run = runs;
        int64_t count = 1;
        if (viv_is_digit(*runs.at)) {
            viv_take_integer(&runs, &count);
            count = viv_max(count, 1);
        }
        unsigned state = 0;
        if (viv_span_length(runs) > 1 && *runs.at >= 'a' && *runs.at <= 'j') {
            state = 24 * (unsigned)(*runs.at++ - 'a' + 1);
        }
        int letter = viv_span_is_empty(runs) ? '\0' : *runs.at++;
        if (letter >= 'A' && letter <= 'X') {
            state = translate(reader, game, state + (unsigned)(letter - 'A' + 1));
        } else if (state != 0 || (letter != '.' && letter != '$')) {
            return VIV_FAIL(reader->error, VIV_ERR_SYNTAX, "'%.*s' is not a run of cells in MCell",
                            VIV_QUOTE(run));
        }
        VIV_TRY(letter == '$' ? viv_reader_descend(reader, 0, count)
                              : viv_reader_draw_run(reader, count, state));
    }
    return VIV_OK;
}

static viv_status read_setting(viv_reader *reader, board *game, viv_span line) {
    viv_span rest = line;
    bool sound = true;
    if (viv_take_word(&rest, "#L")) {
        return read_runs(reader, game, rest);
    }
    if (viv_take(&rest, "#RULE")) {
        return read_rule(reader, game, rest);
    }
    if (viv_take(&rest, "#GOLLY")) {
        game->other_game[0] = '\0';
        return read_rule(reader, game, rest);
    }
    if (viv_take_word(&rest, "#GAME")) {
        rest = viv_trim(rest);
        if (!is_just(rest, "Life") && !is_just(rest, "Generations") &&
            !is_just(rest, "Larger than Life")) {
            game->other_game[viv_take_bytes(&rest, game->other_game, sizeof game->other_game - 1)] =
                '\0';
        }
    } else if (viv_take_word(&rest, "#BOARD")) {
        sound = viv_take_integer(&rest, &game->width) && viv_take(&rest, "x") &&
                viv_take_integer(&rest, &game->height) && viv_min(game->width, game->height) >= 0;
    } else if (viv_take_word(&rest, "#WRAP")) {
        sound = viv_take_integer(&rest, &game->wraps);
    }
    return sound
               ? VIV_OK
               : VIV_FAIL(reader->error, VIV_ERR_SYNTAX,
                          "'%.*s' is not a setting like #BOARD 60x40 or #WRAP 1", VIV_QUOTE(line));
}

/* Gives the move that centres cells on one side of the board, as MCell does. */
static int64_t centring(int64_t side, int64_t start, int64_t length) {
    return side == 0 ? 0 : viv_min((side + 1 - length) / 2, side - start - length) - side / 2;
}

static viv_status place_on_board(viv_reader *reader, const board *game) {
    VIV_TRY(viv_reader_move_cells(reader, 0, 0));
    if (game->width == 0 && game->height == 0) {
        return VIV_OK;
    }
    bool endless = game->width == 0 || game->height == 0;
    viv_grid_kind kind = game->wraps ? (endless ? VIV_GRID_TUBE : VIV_GRID_TORUS)
                                     : (endless ? VIV_GRID_STRIP : VIV_GRID_BOX);
    reader->header.grid = (viv_grid){kind, game->width, game->height};
    reader->header.placed = true;
    VIV_TRY(viv_check_grid(reader->header.grid, reader->error));
    viv_rect extent = viv_planes_extent(reader->planes);
    viv_planes_move(reader->planes, centring(game->width, extent.x, extent.width),
                    centring(game->height, extent.y, extent.height));
    return VIV_OK;
}

viv_status viv_read_mcell(viv_reader *reader) {
    board game = {0};
    for (viv_span line; viv_reader_next_line(reader, &line);) {
        viv_span text = line;
        if (viv_take_word(&text, "#D")) {
            VIV_TRY(viv_reader_keep_note(reader, VIV_NOTE_LABELLED, line, text));
        } else if (viv_starts_with(line, "#MCell") && reader->progress != VIV_BEFORE_CELLS) {
            break;
        } else if (!viv_starts_with(line, "#")) {
            viv_check_earlier_talk(reader, line);
            VIV_TRY(viv_reader_keep_note(reader, VIV_NOTE_VERBATIM, line, line));
        } else {
            line.end = reader->fenced ? viv_find_closing_fence(line) : line.end;
            VIV_TRY(read_setting(reader, &game, line));
            VIV_TRY(viv_reader_pass_line(reader, line));
        }
    }
    reader->lineless = true;
    VIV_TRY(check_game(reader, &game));
    return place_on_board(reader, &game);
}
