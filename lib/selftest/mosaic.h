/* A picture of any size with faces and texture, from a photo that is built in. */
#ifndef SELFTEST_MOSAIC_H
#define SELFTEST_MOSAIC_H

#include <clml/image.h>

/* A grey image of about so many pixels, in one block that is freed with g_free; NULL on failure. */
clml_image *mosaic_make(size_t pixels, clml_error *error);

#endif
