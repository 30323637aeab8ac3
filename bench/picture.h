/* A workload's photo, at its own size or at another. */
#ifndef BENCH_PICTURE_H
#define BENCH_PICTURE_H

#include <clml/clml.h>

/* An image with `scale` times the source's pixels and the same shape: the top left corner of a
 * plane tiled with copies. The source is GRAY8. The caller frees `data` with g_free. */
clml_image picture_tile(const clml_image *source, double scale);

#endif
