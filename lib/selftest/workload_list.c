#include "selftest/workload.h"

enum {
    SMALL_PICTURE = 400 * 300,
    VGA = 640 * 480,
    FULL_HD = 1920 * 1080,
    ULTRA_HD = 3840 * 2160,
};

/* With no minimum of neighbours, every window that passes is compared. Widths and counts are odd,
 * so that the last tiles are partly empty. */
const workload WORKLOAD_CHECKS[] = {
    {"face/built-in", &FACE_OPS, SMALL_PICTURE, .face = {{0}, 1.1, 0}},
    {"face/tilted", &FACE_OPS, SMALL_PICTURE, .face = {{24, 24, 8, 1, true, false}, 1.3, 0}},
    {"face/trees", &FACE_OPS, SMALL_PICTURE, .face = {{19, 23, 8, 3, true, false}, 1.3, 0}},
    {"face/lbp", &FACE_OPS, SMALL_PICTURE, .face = {{24, 24, 8, 1, false, true}, 1.3, 0}},
    {"face/network", &FACE_NETWORK_OPS, .size = SMALL_PICTURE},
    {"face/train-haar", &FACE_BOOST_OPS, SMALL_PICTURE,
     .face = {{11, 9, 0, 0, false, false}, 0, 0}},
    {"face/train-lbp", &FACE_BOOST_OPS, SMALL_PICTURE, .face = {{15, 13, 0, 0, false, true}, 0, 0}},
    {"sift/photo", &SIFT_OPS, .size = VGA},
    {"match/both-ways", &MATCH_OPS, 1501, .cross_check = true},
    {"match/verification", &VERIFY_OPS, .size = 1501},
    {"lda/k20", &LDA_OPS, 30000, .lda = {20, 0, 5}},
    {"lda/k1500", &LDA_OPS, 30000, .lda = {1500, 0, 0}},
    {"lda/infer", &LDA_INFER_OPS, 10000, .lda = {100, 1, 0}},
    {"mlp/small", &MLP_OPS, 1001, .mlp = {21, {32}, 3, 3, false, true}},
    {"mlp/tall", &MLP_OPS, 70001, .mlp = {13, {24, 17}, 2, 3, true, false}},
    {"mlp/wide", &MLP_OPS, 601, .mlp = {301, {257, 65}, 10, 3, false, true}},
    {"tensor/arrays", &TENSOR_OPS, SMALL_PICTURE, .tensor = TENSOR_ARRAYS},
    {"tensor/products", &TENSOR_OPS, SMALL_PICTURE, .tensor = TENSOR_PRODUCTS},
    {"tensor/windows", &TENSOR_OPS, SMALL_PICTURE, .tensor = TENSOR_WINDOWS},
    {0},
};

const workload WORKLOAD_TIMED[] = {
    {"face/photo", &FACE_OPS, VGA, FULL_HD, .face = {{0}, 1.1, 3}},
    {"sift/photo", &SIFT_OPS, VGA, .full_size = FULL_HD},
    {"match/nearest", &MATCH_OPS, 3000, 20000, .cross_check = false},
    {"lda/k50", &LDA_OPS, 40000, 500000, .lda = {50, 20, 0}},
    {"lda/k1000", &LDA_OPS, 30000, 4000000, .lda = {1000, 20, 0}},
    {"mlp/small", &MLP_OPS, 4000, 4000, .mlp = {20, {32}, 4, 50, false, false}},
    {"mlp/tall", &MLP_OPS, 20000, 500000, .mlp = {32, {64, 64}, 10, 3, false, false}},
    {"mlp/wide", &MLP_OPS, 512, 30000, .mlp = {768, {512, 256}, 10, 3, false, false}},
    {"tensor/arrays", &TENSOR_OPS, VGA, ULTRA_HD, .tensor = TENSOR_ARRAYS},
    {"tensor/products", &TENSOR_OPS, SMALL_PICTURE, ULTRA_HD, .tensor = TENSOR_PRODUCTS},
    {"tensor/windows", &TENSOR_OPS, VGA, ULTRA_HD, .tensor = TENSOR_WINDOWS},
    {0},
};
