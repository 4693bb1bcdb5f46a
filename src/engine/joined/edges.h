/* How a grid's edges join. This is the only place that knows it.
 *
 * Copies of a grid, shifted, flipped or turned as its edges demand, cover the plane without a gap.
 * So each cell outside the grid is a copy of one inside. Here (0, 0) is the grid's top-left cell.
 */
#ifndef VIV_ENGINE_JOINED_EDGES_H
#define VIV_ENGINE_JOINED_EDGES_H

#include "pattern/isometry.h"
#include "rule/grid.h"

/* A piece lies in one copy of the grid. The map takes each of its cells to the original. */
typedef struct viv_piece {
    viv_rect area;
    viv_isometry map;
} viv_piece;

typedef viv_status viv_piece_visitor(void *context, viv_piece piece, viv_error *error);

/* Cuts an area near the grid into pieces. The area around a box has none. */
viv_status viv_each_piece(viv_grid grid, viv_rect area, viv_piece_visitor *visit, void *context,
                          viv_error *error);

/* Gives a bit for each viv_symmetry by which an edge is joined. */
unsigned viv_edge_symmetries(viv_grid grid);

#endif
