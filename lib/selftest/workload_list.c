#include "selftest/workload_kinds.h"

enum {
    SMALL_PICTURE = 400 * 300,
    VGA = 640 * 480,
    FULL_HD = 1920 * 1080,
};

const char *const WORKLOAD_JOBS[] = {"face", "sift", "match", "lda", "mlp", NULL};

/* Every window that passes is compared. Widths and counts are odd, to leave tiles part empty. */
const workload WORKLOAD_CHECKS[] = {
    {"face", "built-in", &FACE_STEPS, &(const face_settings){{0}, 1.1, 0}, SMALL_PICTURE, 0},
    {"face", "tilted", &FACE_STEPS, &(const face_settings){{24, 24, 8, 1, true, false}, 1.3, 0},
     SMALL_PICTURE, 0},
    {"face", "trees", &FACE_STEPS, &(const face_settings){{19, 23, 8, 3, true, false}, 1.3, 0},
     SMALL_PICTURE, 0},
    {"face", "lbp", &FACE_STEPS, &(const face_settings){{24, 24, 8, 1, false, true}, 1.3, 0},
     SMALL_PICTURE, 0},
    {"sift", "photo", &SIFT_STEPS, NULL, VGA, 0},
    {"match", "both-ways", &MATCH_STEPS, &(const bool){true}, 1501, 0},
    {"lda", "k20", &LDA_STEPS, &(const lda_settings){20, 0, 5}, 30000, 0},
    {"lda", "k1500", &LDA_STEPS, &(const lda_settings){1500, 0, 0}, 30000, 0},
    {"mlp", "small", &MLP_STEPS, &(const mlp_settings){21, {32}, 3, 3, false}, 1001, 0},
    {"mlp", "tall", &MLP_STEPS, &(const mlp_settings){13, {24, 17}, 2, 3, true}, 70001, 0},
    {"mlp", "wide", &MLP_STEPS, &(const mlp_settings){301, {257, 65}, 10, 3, false}, 601, 0},
    {0},
};

const workload WORKLOAD_TIMED[] = {
    {"face", "photo", &FACE_STEPS, &(const face_settings){{0}, 1.1, 3}, VGA, FULL_HD},
    {"sift", "photo", &SIFT_STEPS, NULL, VGA, FULL_HD},
    {"match", "nearest", &MATCH_STEPS, &(const bool){false}, 3000, 20000},
    {"lda", "k50", &LDA_STEPS, &(const lda_settings){50, 20, 0}, 40000, 500000},
    {"lda", "k1000", &LDA_STEPS, &(const lda_settings){1000, 20, 0}, 30000, 4000000},
    {"mlp", "small", &MLP_STEPS, &(const mlp_settings){20, {32}, 4, 50, false}, 4000, 4000},
    {"mlp", "tall", &MLP_STEPS, &(const mlp_settings){32, {64, 64}, 10, 3, false}, 20000, 500000},
    {"mlp", "wide", &MLP_STEPS, &(const mlp_settings){768, {512, 256}, 10, 3, false}, 512, 30000},
    {0},
};
