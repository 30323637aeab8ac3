/* Timing a candidate schedule against a baseline. The two run alternately, so that other load on
 * the machine slows both. */
#ifndef SELFTEST_COMPARE_H
#define SELFTEST_COMPARE_H

#include "selftest/workload.h"

enum {
    BASELINE,
    CANDIDATE,
    COMPARE_ROUNDS = 7,
};

/* Sets the median time of a run on each context. `problem` says why, if the candidate is wrong or
 * the baseline fails. */
clml_trial_result compare_contexts(const workload_input *input, clml_context *const contexts[2],
                                   double medians[2], clml_error *problem);

/* From each round's ratio of the candidate's time to the baseline's, which it sorts. The candidate
 * is slower if the median says so by more than 3%. It is faster only if all rounds but one do, so
 * noise tends to keep the baseline. */
clml_trial_result compare_ratios(double ratios[COMPARE_ROUNDS]);

#endif
