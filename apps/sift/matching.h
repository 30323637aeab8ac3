/* sift match: two inputs, or many pairs of them. */
#ifndef SIFT_MATCHING_H
#define SIFT_MATCHING_H

#include "common/inputs.h"
#include "sift/settings.h"

/* Settles the format in `given`, and with it the orientation. */
exit_status matching_run(settings *given, const inputs *sources);

#endif
