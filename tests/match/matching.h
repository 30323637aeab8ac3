/* Matching from plain bytes, for tests. */
#ifndef TESTS_MATCH_MATCHING_H
#define TESTS_MATCH_MATCHING_H

#include "support/device.h"

/* Runs match_tensor in its portable form, on any device. */
#define TEST_TENSOR_SCHEDULE "granularity=team,group=128,cache=on,vendor=off"

typedef struct test_matcher {
    clml_context *context;
    clml_matcher *matcher;
    const char *schedule;
} test_matcher;

test_matcher test_matcher_open(const char *device, const char *schedule);
void test_matcher_close(test_matcher rig);

uint8_t *test_random_descriptors(GRand *random, size_t count);
/* Random ones, among them the extremes, and copies that make ties across blocks and lanes. */
uint8_t *test_hard_descriptors(GRand *random, size_t count);

clml_matches *test_match(test_matcher rig, const uint8_t *a, size_t a_count, const uint8_t *b,
                         size_t b_count, const clml_match_options *options);

/* How far from (xb, yb) the matrix puts (xa, ya). */
double test_transfer_error(const double *matrix, clml_point_pair pair);
/* The point (x, y), paired with where the matrix puts it. */
clml_point_pair test_transfer(const double *matrix, float x, float y);

#endif
