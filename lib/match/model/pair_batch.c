#include "match/model/pair_batch.h"

pair_size pair_batch_size_of(const pair_batch *batch, size_t pair)
{
    const clml_features *a = batch->features[batch->pairs[pair].a];
    const clml_features *b = batch->features[batch->pairs[pair].b];
    return a && b && a->count > 0 && b->count > 0 ? (pair_size){a->count, b->count}
                                                  : (pair_size){0, 0};
}

clml_match *pair_batch_add_matches(pair_batch *batch, size_t count)
{
    clml_match *room = array_extend(&batch->matches, count, sizeof *room);
    if (room) {
        batch->ends[batch->matched++] = batch->matches.count;
    }
    return room;
}

clml_matches pair_batch_matches_of(const pair_batch *batch, size_t pair)
{
    const size_t first = pair > 0 ? batch->ends[pair - 1] : 0;
    return (clml_matches){batch->ends[pair] - first,
                          (const clml_match *)batch->matches.items + first};
}
