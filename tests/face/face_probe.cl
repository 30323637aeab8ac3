/* Exposes the steps that the detector's kernels keep to themselves. */
#include "face/norm.cl"
#include "face/pyramid.cl"

/* Both ways to the norm of each d. */
SCHED_KERNEL void probe_norms(global const ulong *d, uint count, global float2 *norms)
{
    SCHED_FOR_EACH (i, count) {
        norms[i] = (float2)(window_norm(d[i]), norm_by_long_division(d[i]));
    }
}

SCHED_INLINE void copy_plane(const tile *t, uint plane, global uint *out)
{
    SCHED_FOR_ROWS (y, t->height + 1) {
        SCHED_FOR_COLUMNS (x, t->width + 1) {
            out[y * (t->width + 1) + x] =
                t->cells[plane * t->planes.plane_cells + face_cell(t->planes, x, y)];
        }
    }
    sched_barrier();
}

/* A whole level as one tile: its pixels, then the squares, upright and tilted planes. */
SCHED_KERNEL void probe_tile(global const uchar *image, uint image_width, global const uint *axes,
                             uint width, uint height, face_planes planes, global uchar *pixels,
                             global uint *out, SCHED_CACHED uint4 *memory)
{
    SCHED_CACHED uint *cells = (SCHED_CACHED uint *)memory;
    const tile t = {cells, (SCHED_CACHED uchar *)(cells + 2 * planes.plane_cells), planes, width,
                    height};
    const uint plane_size = (width + 1) * (height + 1);
    tile_resize(&t, image, image_width, axes, axes + width);
    SCHED_FOR_EACH (i, width * height) {
        pixels[i] = t.pixels[i / width * planes.pitch + i % width];
    }
    tile_integrate_squares(&t);
    copy_plane(&t, 0, out);
    tile_integrate(&t, 2);
    copy_plane(&t, 0, out + plane_size);
    copy_plane(&t, 1, out + 2 * plane_size);
}
