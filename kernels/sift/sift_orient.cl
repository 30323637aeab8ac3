/* Orientations: a keypoint for each strong peak in the histogram of gradient directions. */
#include "sift/histogram.cl"

SCHED_INLINE void add_directions(const patch *s, sched_team team, SCHED_CACHED uint *histogram)
{
    const int radius = convert_int_rte(SIFT_ORIENT_RADIUS * s->scale);
    const float sigma = SIFT_ORIENT_SIGMA * s->scale;
    const float falloff = -0.5F * M_LOG2E_F / (sigma * sigma);
    const float unit = fixed_point_unit(8 * sigma * sigma + 2);
    const int2 low = max(s->low, (int2)-radius);
    const int2 high = min(s->high, (int2)radius);
    FOR_OWN_ROWS (y, team, low.y, high.y) {
        FOR_OWN_VECTORS (w, start_walk(s, team, y, low.x, high.x)) {
            const gradient g = gradient_at(s, w);
            const vfloat dx = V_TO_FLOAT(w.x + V_LANES);
            const vfloat weight =
                unit * sched_fast_exp2(sched_mad(dx, dx, (float)(y * y)) * falloff);
            const vint bin = round_product(g.degrees, SIFT_DIRECTIONS / 360.0F);
            histogram_add(histogram, bin_offset(bin < SIFT_DIRECTIONS ? bin : 0),
                          round_product(g.magnitude, weight));
        }
    }
}

SCHED_INLINE float circular(SCHED_CACHED const uint *bins, int index)
{
    return as_float(bins[(index + SIFT_DIRECTIONS) % SIFT_DIRECTIONS]);
}

SCHED_INLINE void push_peaks(sift_keypoint point, sched_team team, SCHED_CACHED const uint *smooth,
                             global sched_queue_header *keypoints)
{
    float highest = 0;
    for (int i = 0; i < SIFT_DIRECTIONS; i++) {
        highest = max(highest, as_float(smooth[i]));
    }
    SCHED_FOR_PARTS (i, team, SIFT_DIRECTIONS) {
        const float before = circular(smooth, (int)i - 1);
        const float here = as_float(smooth[i]);
        const float after = circular(smooth, i + 1);
        const bool is_peak = here > before && here > after && here >= SIFT_PEAK_RATIO * highest;
        const uint place = is_peak ? sched_queue_push(keypoints) : SCHED_NO_TASK;
        if (place != SCHED_NO_TASK) {
            const float bin = i + 0.5F * (before - after) / (before - 2 * here + after);
            const float angle =
                360 - 360.0F / SIFT_DIRECTIONS * (bin < 0 ? bin + SIFT_DIRECTIONS : bin);
            point.angle = angle < 360 ? angle : 0;
            ((global sift_keypoint *)sched_queue_items(keypoints))[place] = point;
        }
    }
}

SCHED_KERNEL void sift_orient(sift_setup setup, PYRAMID_PARAMETERS,
                              global const sift_plane *restrict planes,
                              global sched_queue_header *points,
                              global sched_queue_header *keypoints, uint2 range, uint memory_bytes,
                              SCHED_CACHED uint4 *memory)
{
    range.y = min(range.y, sched_queue_count(points));
    const sched_team team = sched_team_for(range.y - range.x);
    SCHED_CACHED uint *histogram = (SCHED_CACHED uint *)sched_tile_memory(memory, memory_bytes) +
                                   team.slot * SIFT_ORIENT_WORDS;

    FOR_OWN_TASKS (first, team, range) {
        const bool has_task = first + team.slot < range.y;
        const sift_keypoint point = ((global sift_keypoint *)sched_queue_items(
            points))[has_task ? first + team.slot : first];
        const patch s = site_of(setup, PYRAMID, planes, point);
        histogram_clear(histogram, team, SIFT_DIRECTIONS);
        if (has_task) {
            add_directions(&s, team, histogram);
        }
        SCHED_CACHED uint *raw = histogram_totals(histogram, team, SIFT_DIRECTIONS);
        SCHED_CACHED uint *smooth = raw + SIFT_DIRECTIONS;
        SCHED_FOR_PARTS (i, team, SIFT_DIRECTIONS) {
            const int bin = i;
            smooth[i] = as_uint(circular(raw, bin - 2) + circular(raw, bin + 2) +
                                4 * (circular(raw, bin - 1) + circular(raw, bin + 1)) +
                                6 * as_float(raw[i]));
        }
        sched_barrier();
        push_peaks(point, team, smooth, keypoints); /* An empty histogram has none. */
    }
}
