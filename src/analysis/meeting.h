/* When bodies of different velocities first affect each other. */
#ifndef VIV_ANALYSIS_MEETING_H
#define VIV_ANALYSIS_MEETING_H

#include "analysis/body_index.h"

/* The bodies meet at a time if the next generation of all their cells together differs from that of
 * each alone, or if two of them share a cell. Passing close by is no meeting.
 *
 * These leave `*time` alone if there is none, and reorder the bodies. A near pass that is over 2^62
 * generations away counts as a meeting at that time. */

/* The time that is given if the analyser's work would pass `most_work`. Streams that pass each
 * other have a near pass for every pair of their ships. */
#define VIV_MEETING_UNKNOWN INT64_MIN

/* The first meeting from time 0 on. */
viv_status viv_next_meeting(viv_analyser *analyser, viv_bodies *bodies, double most_work,
                            int64_t *time, viv_error *error);
/* The last meeting before time 0, if it is no sooner than `earliest`. */
viv_status viv_last_meeting(viv_analyser *analyser, viv_bodies *bodies, viv_i128 earliest,
                            double most_work, int64_t *time, viv_error *error);

#endif
