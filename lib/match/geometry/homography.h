/* The homography as a model for RANSAC. Its result is a clml_homography. */
#ifndef MATCH_GEOMETRY_HOMOGRAPHY_H
#define MATCH_GEOMETRY_HOMOGRAPHY_H

#include "match/geometry/ransac.h"

extern const ransac_model HOMOGRAPHY_MODEL;

/* Reads and checks a caller's options, which may be NULL. */
clml_status homography_settings(const clml_homography_options *options, ransac_settings *out,
                                clml_error *error);

#endif
