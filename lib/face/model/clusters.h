/* Rules 1 and 2 of group.h: from hits to the means of their clusters. */
#ifndef FACE_MODEL_CLUSTERS_H
#define FACE_MODEL_CLUSTERS_H

#include "face/model/group.h"

/* Each array has room for one cluster for every min_neighbors hits. Start `count` at 0. */
typedef struct cluster_list {
    uint32_t min_neighbors;
    face_hit *means;
    uint32_t *neighbors;
    size_t count;
} cluster_list;

/* `count` is above min_neighbors, which is at least 1. */
clml_status face_find_clusters(const face_hit *hits, size_t count, face_labels labels,
                               cluster_list *clusters, clml_error *error);

#endif
