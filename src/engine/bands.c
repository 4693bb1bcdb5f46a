#include "engine/bands.h"

#include "base/error.h"
#include "base/number.h"

enum {
    BAND_CELLS = 32 << 20,
    TILE_ROWS = 64
};

viv_status viv_move_bands(viv_rect area, viv_band_source *fill, void *source, viv_band_sink *take,
                          void *sink, const viv_cancel *cancel, viv_error *error) {
    if (viv_rect_is_empty(area)) {
        return VIV_OK;
    }
    /* A cache line of padding keeps the rows of a power-of-two width out of one cache set. */
    int64_t padded_width = area.width + (area.width >= 4096 ? 512 : 0);
    int64_t rows = viv_max(BAND_CELLS / viv_round_up(padded_width, 64), 1);
    rows = viv_min(rows > TILE_ROWS ? rows - rows % TILE_ROWS : rows, area.height);

    viv_bitmap band;
    VIV_TRY(viv_bitmap_new(&band, (viv_rect){0, 0, padded_width, rows}, error));
    viv_status status = VIV_OK;
    for (int64_t done = 0; done < area.height && status == VIV_OK; done += rows) {
        band.area =
            (viv_rect){area.x, area.y + done, area.width, viv_min(rows, area.height - done)};
        status = viv_check_cancel(cancel, error);
        if (status == VIV_OK) {
            status = fill(source, &band, error);
        }
        if (status == VIV_OK) {
            status = take(sink, &band, error);
        }
    }
    viv_bitmap_free(&band);
    return status;
}
