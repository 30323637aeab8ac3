/* The fundamental matrix as a model for RANSAC. Its result is a clml_fundamental. */
#ifndef MATCH_GEOMETRY_FUNDAMENTAL_H
#define MATCH_GEOMETRY_FUNDAMENTAL_H

#include <clml/fundamental.h>

#include "match/geometry/ransac.h"

/* Reads and checks a caller's options, which may be NULL. */
clml_status fundamental_settings(const clml_fundamental_options *options, ransac_settings *out,
                                 clml_error *error);

#endif
