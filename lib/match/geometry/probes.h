/* Probes: a sample of the pairs, which stands for all of them where a step is repeated often. */
#ifndef MATCH_GEOMETRY_PROBES_H
#define MATCH_GEOMETRY_PROBES_H

#include <clml/match.h>
#include <glib.h>

enum {
    MAX_PROBES = 1024
};

/* Copies at most MAX_PROBES pairs in random order, and gives their number. No two of them share a
 * point: many matches to one point would all agree with an epipole there. */
size_t probes_choose(const clml_point_pair *pairs, size_t count, GRand *random,
                     clml_point_pair *out);

#endif
