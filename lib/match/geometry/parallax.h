/* A dominant plane, and the parallax of the pairs that lie off it. With the plane's homography H,
 * every matrix [e]x H fits the plane, whatever the epipole e. So seven pairs of which five are on
 * the plane give a wrong matrix with many inliers, and only the pairs off it can tell. */
#ifndef MATCH_GEOMETRY_PARALLAX_H
#define MATCH_GEOMETRY_PARALLAX_H

#include "match/geometry/ransac.h"

typedef struct parallax_scene {
    const ransac_search *search;
    double tolerance; /* Noise leaves a pair within this many pixels of the plane's map. */
    bool has_plane;
    matrix3 plane;
    clml_point_pair *off_plane; /* Room for every pair. */
    size_t off_count;
} parallax_scene;

/* These fail only if memory is out. */

/* Looks for a plane that holds much of `sample`, and lists the search's pairs that are off it. */
clml_status parallax_find_plane(parallax_scene *scene, const clml_point_pair *sample, size_t count);

/* RANSAC for the epipole, from samples of two pairs off the plane. If there are no such samples,
 * it gives any matrix that fits the plane. */
clml_status parallax_find_matrix(const parallax_scene *scene, matrix3 *out);

/* Whether more pairs off the plane agree with `f` than chance explains. */
clml_status parallax_is_shown(const parallax_scene *scene, const matrix3 *f, bool *out);

#endif
