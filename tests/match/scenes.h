/* Matches between two views of a random scene, from cameras that are known. */
#ifndef TESTS_MATCH_SCENES_H
#define TESTS_MATCH_SCENES_H

#include <clml/match.h>

typedef enum scene_motion {
    SCENE_SIDEWAYS,
    SCENE_FORWARD,
    SCENE_ORBIT,
    SCENE_RECTIFIED, /* Along x, with no rotation. */
    SCENE_ROTATION,
} scene_motion;

typedef struct scene_shape {
    scene_motion motion;
    size_t count;
    size_t right;    /* The first so many matches are right, and the rest random. */
    size_t on_plane; /* The first so many points lie on one plane. */
    double noise;    /* Its standard deviation, in each coordinate. */
} scene_shape;

typedef struct scene {
    scene_shape shape;
    clml_point_pair *pairs;
    clml_point_pair *exact; /* Without noise or wrong matches. */
} scene;

/* The images are 1200 pixels a side. */
scene scene_make(scene_shape shape);
void scene_free(scene s);

/* The Sampson distance of a pair from the matrix. */
double scene_distance(const double matrix[3][3], clml_point_pair pair);

#endif
