#include "picture.h"

#include <math.h>

#include "selftest/generate.h"

clml_image picture_tile(const clml_image *source, double scale)
{
    return generate_image(source, (uint32_t)ceil(source->width * sqrt(scale)),
                          (uint32_t)ceil(source->height * sqrt(scale)));
}
