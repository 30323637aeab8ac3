#include "facedetect/hold.h"

/* Two regions are one face if they share at least half of what they cover together. So a small
 * false box on a face that was missed does not end the face's cover. */
static bool is_found_again(rect old, const GArray *regions, size_t fresh_count)
{
    for (size_t i = 0; i < fresh_count; i++) {
        const rect fresh = g_array_index(regions, held_region, i).region;
        const int64_t shared = rect_area(rect_intersect(old, fresh));
        if (2 * shared >= rect_area(old) + rect_area(fresh) - shared) {
            return true;
        }
    }
    return false;
}

GArray *hold_advance(const GArray *before, const findings *found, const settings *given)
{
    GArray *regions = g_array_new(FALSE, FALSE, sizeof(held_region));
    for (size_t i = 0; i < found->all->count; i++) {
        const held_region fresh = {mark_region(found, &found->all->faces[i], given->margin),
                                   given->hold_frames};
        g_array_append_val(regions, fresh);
    }
    for (size_t i = 0; before && i < before->len; i++) {
        held_region old = g_array_index(before, held_region, i);
        if (old.frames_left > 0 && !is_found_again(old.region, regions, found->all->count)) {
            old.frames_left--;
            g_array_append_val(regions, old);
        }
    }
    return regions;
}
