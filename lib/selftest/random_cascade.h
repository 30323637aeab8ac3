/* Made-up cascades, as OpenCV's XML. The texts are freed with g_free. */
#ifndef SELFTEST_RANDOM_CASCADE_H
#define SELFTEST_RANDOM_CASCADE_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct face_recipe {
    uint32_t width;
    uint32_t height;
    uint32_t stages;
    uint32_t tree_nodes;
    bool tilted;
    bool lbp;
} face_recipe;

/* Random features with fractional weights; each stage passes about half of the windows. */
char *random_cascade_xml(face_recipe recipe, GRand *random);

/* A cascade around the given <stages> and <features> items. */
char *random_cascade_frame(face_recipe recipe, const char *stages, const char *features);

#endif
