/* The init functions of the public structs that start with their size. */
#include <clml/clml.h>
#include <string.h>

#include "support/support.h"

TestSuite(options, .timeout = 30);

/* Static structs have zeros in their padding, so their bytes can be compared. */
#define EXPECT_DEFAULTS(type, macro)                          \
    do {                                                      \
        static const type expected = macro;                   \
        type got;                                             \
        type##_init(&got, sizeof got);                        \
        cr_expect_arr_eq(&got, &expected, sizeof got, #type); \
    } while (0)

Test(options, each_init_function_gives_its_macros_defaults)
{
    EXPECT_DEFAULTS(clml_context_options, CLML_CONTEXT_OPTIONS_INIT);
    EXPECT_DEFAULTS(clml_corpus_arrays, CLML_CORPUS_ARRAYS_INIT);
    EXPECT_DEFAULTS(clml_corpus_options, CLML_CORPUS_OPTIONS_INIT);
    EXPECT_DEFAULTS(clml_dataset_arrays, CLML_DATASET_ARRAYS_INIT);
    EXPECT_DEFAULTS(clml_dataset_options, CLML_DATASET_OPTIONS_INIT);
    EXPECT_DEFAULTS(clml_face_options, CLML_FACE_OPTIONS_INIT);
    EXPECT_DEFAULTS(clml_feature_write_options, CLML_FEATURE_WRITE_OPTIONS_INIT);
    EXPECT_DEFAULTS(clml_feature_read_options, CLML_FEATURE_READ_OPTIONS_INIT);
    EXPECT_DEFAULTS(clml_picture_options, CLML_PICTURE_OPTIONS_INIT);
    EXPECT_DEFAULTS(clml_encode_options, CLML_ENCODE_OPTIONS_INIT);
    EXPECT_DEFAULTS(clml_lda_options, CLML_LDA_OPTIONS_INIT);
    EXPECT_DEFAULTS(clml_lda_infer_options, CLML_LDA_INFER_OPTIONS_INIT);
    EXPECT_DEFAULTS(clml_lda_coherence_options, CLML_LDA_COHERENCE_OPTIONS_INIT);
    EXPECT_DEFAULTS(clml_lda_compare_options, CLML_LDA_COMPARE_OPTIONS_INIT);
    EXPECT_DEFAULTS(clml_lda_export_options, CLML_LDA_EXPORT_OPTIONS_INIT);
    EXPECT_DEFAULTS(clml_match_options, CLML_MATCH_OPTIONS_INIT);
    EXPECT_DEFAULTS(clml_fundamental_options, CLML_FUNDAMENTAL_OPTIONS_INIT);
    EXPECT_DEFAULTS(clml_homography_options, CLML_HOMOGRAPHY_OPTIONS_INIT);
    EXPECT_DEFAULTS(clml_match_pairs_options, CLML_MATCH_PAIRS_OPTIONS_INIT);
    EXPECT_DEFAULTS(clml_mlp_options, CLML_MLP_OPTIONS_INIT);
    EXPECT_DEFAULTS(clml_pipeline_options, CLML_PIPELINE_OPTIONS_INIT);
    EXPECT_DEFAULTS(clml_ranks, CLML_RANKS_INIT);
    EXPECT_DEFAULTS(clml_sift_options, CLML_SIFT_OPTIONS_INIT);
}

Test(options, an_older_struct_is_not_overrun_and_a_newer_one_is_refused)
{
    clml_face_options older;
    older.max_percent = 7;
    clml_face_options_init(&older, offsetof(clml_face_options, min_percent));
    cr_assert(older.size < sizeof older && older.min_neighbors == 3 && older.max_percent == 7);

    struct {
        clml_context_options known;
        uint64_t added;
    } newer = {.added = 1};
    clml_context_options_init(&newer.known, sizeof newer);
    cr_assert(newer.known.size == sizeof newer && newer.added == 0);
    clml_context *context;
    ASSERT_FAILS(clml_context_create(&newer.known, &context, &test_error), CLML_ERROR_ARGUMENT,
                 "newer library");
}
