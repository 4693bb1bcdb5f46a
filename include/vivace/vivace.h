/* Vivace: Conway's Game of Life, fast. This header includes the whole library.
 *
 * A pattern (pattern.h) is an immutable set of cells, read and written by format.h. A universe
 * (universe.h) steps one. The library never prints and never exits. It keeps no global state
 * but the rule tables and weights that it has read, which last until the program ends. */
#ifndef VIVACE_VIVACE_H
#define VIVACE_VIVACE_H

#include <vivace/advance.h>
#include <vivace/algebra.h>
#include <vivace/analysis.h>
#include <vivace/base.h>
#include <vivace/bitmap.h>
#include <vivace/builtin.h>
#include <vivace/catalyst_setup.h>
#include <vivace/catalysts.h>
#include <vivace/census.h>
#include <vivace/conduits.h>
#include <vivace/crawlers.h>
#include <vivace/editing.h>
#include <vivace/format.h>
#include <vivace/image.h>
#include <vivace/pattern.h>
#include <vivace/rule.h>
#include <vivace/soup.h>
#include <vivace/states.h>
#include <vivace/universe.h>

#endif
