/* A child of fork() gets errors from the devices, and never hangs in them. */
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/device.h"

TestSuite(forking, .timeout = 120);

enum {
    SIDE = 64,
    ROWS = 8,
    CHILD_SECONDS = 20,
};

typedef struct handles {
    clml_context *context;
    clml_image image;
    clml_face_detector *detector;
    clml_sift *sift;
    clml_matcher *matcher;
    clml_descriptors *descriptors;
    clml_corpus *corpus;
    clml_lda_trainer *topics;
    clml_dataset *dataset;
    clml_mlp_trainer *network;
} handles;

static void make_data(handles *h)
{
    static uint8_t pixels[SIDE * SIDE];
    static float inputs[ROWS];
    static uint32_t numbers[ROWS];
    for (size_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = (uint8_t)g_rand_int(test_random());
        inputs[i % ROWS] = pixels[i];
        numbers[i % ROWS] = i % 2;
    }
    h->image = (clml_image){pixels, SIDE, SIDE, 0, CLML_PIXEL_GRAY8};
    clml_corpus_arrays text = CLML_CORPUS_ARRAYS_INIT;
    text.document_count = 1;
    text.word_count = 2;
    text.offsets = (const uint64_t[]){0, ROWS};
    text.words = numbers;
    ASSERT_OK(clml_corpus_create(&text, &h->corpus, &test_error));
    clml_dataset_arrays table = CLML_DATASET_ARRAYS_INIT;
    table.row_count = ROWS;
    table.input_count = 1;
    table.output_count = 2;
    table.inputs = inputs;
    table.labels = numbers;
    ASSERT_OK(clml_dataset_create(&table, &h->dataset, &test_error));
}

static handles open_handles(void)
{
    handles h = {.context = test_context(test_device(), "")};
    make_data(&h);
    ASSERT_OK(clml_face_detector_create(h.context, NULL, &h.detector, &test_error));
    ASSERT_OK(clml_sift_create(h.context, NULL, &h.sift, &test_error));
    ASSERT_OK(clml_matcher_create(h.context, &h.matcher, &test_error));
    ASSERT_OK(clml_descriptors_create(h.context, h.image.data, ROWS, &h.descriptors, &test_error));
    ASSERT_OK(clml_lda_trainer_create(h.context, h.corpus, 2, NULL, &h.topics, &test_error));
    ASSERT_OK(clml_mlp_trainer_create(h.context, h.dataset, NULL, &h.network, &test_error));
    return h;
}

static void close_handles(handles *h)
{
    clml_face_detector_destroy(h->detector);
    clml_sift_destroy(h->sift);
    clml_descriptors_destroy(h->descriptors);
    clml_matcher_destroy(h->matcher);
    clml_lda_trainer_destroy(h->topics);
    clml_mlp_trainer_destroy(h->network);
    clml_corpus_destroy(h->corpus);
    clml_dataset_destroy(h->dataset);
    clml_context_destroy(h->context);
}

/* In the child, whose exit status is the line that went wrong. */
#define EXPECT(condition) ((condition) ? (void)0 : _exit(__LINE__))
#define REFUSED(call) EXPECT((call) == CLML_ERROR_DEVICE && strstr(test_error.message, "fork()"))

static void start_anew(void)
{
    clml_device_list *list;
    REFUSED(clml_list_devices(&list, &test_error));
    clml_context *context;
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = "auto";
    REFUSED(clml_context_create(&options, &context, &test_error));
    options.device = "ref";
    clml_sift *sift;
    EXPECT(clml_context_create(&options, &context, &test_error) == CLML_OK);
    EXPECT(clml_sift_create(context, NULL, &sift, &test_error) == CLML_OK);
    clml_sift_destroy(sift);
    clml_context_destroy(context);
}

static void use_inherited(handles *h)
{
    clml_faces *faces;
    clml_features *features;
    clml_matches *matches;
    clml_sift *sift;
    REFUSED(clml_face_detect(h->detector, &h->image, NULL, &faces, &test_error));
    REFUSED(clml_sift_extract(h->sift, &h->image, NULL, &features, &test_error));
    REFUSED(clml_match_descriptors(h->matcher, h->descriptors, h->descriptors, NULL, &matches,
                                   &test_error));
    REFUSED(clml_lda_trainer_run(h->topics, 1, NULL, NULL, &test_error));
    REFUSED(clml_mlp_trainer_run(h->network, 1, NULL, NULL, &test_error));
    REFUSED(clml_sift_create(h->context, NULL, &sift, &test_error));
    close_handles(h);
}

static void run_child(handles *inherited)
{
    const pid_t child = fork();
    cr_assert_geq(child, 0);
    if (child == 0) {
        alarm(CHILD_SECONDS);
        start_anew();
        if (inherited) {
            use_inherited(inherited);
        }
        _exit(0);
    }
    int status = 0;
    cr_assert_eq(waitpid(child, &status, 0), child);
    cr_assert(WIFEXITED(status), "the child hung or crashed");
    cr_assert_eq(WEXITSTATUS(status), 0, "line %d fails in the child", WEXITSTATUS(status));
}

Test(forking, listing_the_devices_is_enough_to_lose_them)
{
    clml_device_list *list;
    ASSERT_OK(clml_list_devices(&list, &test_error));
    clml_device_list_free(list);
    run_child(NULL);
}

Test(forking, inherited_handles_fail_and_the_parent_goes_on)
{
    handles h = open_handles();
    run_child(&h);
    ASSERT_OK(clml_lda_trainer_run(h.topics, 1, NULL, NULL, &test_error));
    ASSERT_OK(clml_mlp_trainer_run(h.network, 1, NULL, NULL, &test_error));
    close_handles(&h);
}
