/* Sizing up a job of images before the device is chosen for it. */
#ifndef COMMON_SURVEY_H
#define COMMON_SURVEY_H

#include <clml/context.h>
#include <clml/image.h>

#include "common/inputs.h"

typedef struct survey {
    clml_job job;
    uint64_t pixels; /* Of the images seen so far, which are all held in memory. */
} survey;

/* Whether all inputs can be read before the first is worked on: there is one, or there are few and
 * none is a pipe, which could hold up the results of the others. */
bool survey_suits(const inputs *sources);

/* Follows the estimate for input number `index`, whose picture may be NULL, and tells whether to
 * look at the next. A job that would take too much memory to survey counts as long. */
bool survey_goes_on(survey *self, const inputs *sources, size_t index, const clml_picture *picture);

#endif
