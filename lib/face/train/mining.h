/* Finds hard negatives: windows without an object that the cascade still accepts.
 *
 * A patch is a view of a random part of a random picture, at the scale of the window. The host
 * packs many patches into an atlas, and the detector scans that at its own size. So a hit's pixels
 * are exactly those that the cascade saw, and are the same on every device. Patches are as large as
 * it takes to hold a few hits: at first one window, and in the end thousands.
 *
 * The negatives that pass a stage are kept for the next, and mining makes up for the others. */
#ifndef FACE_TRAIN_MINING_H
#define FACE_TRAIN_MINING_H

#include "face/train/pictures.h"

enum {
    MINER_MIN_NEGATIVES = 200 /* For a stage. */
};

/* Start it as {0}. */
typedef struct miner {
    const train_data *data;
    array negatives; /* Windows, no two of them equal. */
    size_t wanted;
    double supply; /* The windows that can be scanned before views nearly repeat each other. */
    double scanned;
    double goal; /* Training ends when the cascade accepts a smaller part of the windows. */
    double stage_windows; /* A stage's share of the work. */
    double rate;          /* An estimate of the part of the windows that the cascade accepts. */
    double pass_rate; /* A cautious estimate of the part of those that a further stage accepts. */
    double stage_scanned;
    double stage_hits;
    uint64_t patch_count;
    /* The pictures in memory: a run of data->with_negatives, which wraps around. */
    array sources;
    size_t next_picture;
    bool needs_pictures;
} miner;

/* Fails if the pictures have too few windows. */
clml_status miner_start(miner *m, const train_data *data, clml_error *error);
void miner_free(miner *m);

/* Mines until there are enough negatives, or the stage has had its share of the work. Calling it
 * again, as after a cancellation, gives what one call would have given. */
clml_status miner_fill(miner *m, clml_face_detector *detector, clml_progress_fn progress,
                       void *user, clml_error *error);

/* Starts the next stage: drops the negatives that `cascade` rejects. */
clml_status miner_advance(miner *m, const clml_cascade *cascade, clml_error *error);

static inline bool miner_is_used_up(const miner *m)
{
    return m->scanned >= m->supply;
}

/* Whether this stage's mining has shown that the cascade is good enough. */
bool miner_has_met_goal(const miner *m);

#endif
