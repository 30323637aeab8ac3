/* The fuzz targets, which run under libFuzzer and, on seeded mutations, in the ordinary suite.
 *
 * An input is a file's bytes and then one more, whose bits choose the reader's options. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <clml/clml.h>
#include <glib.h>

typedef struct fuzz_input {
    uint8_t *data; /* The target may change it. */
    size_t size;
    uint8_t choices;
} fuzz_input;

typedef struct fuzz_target {
    const char *name;
    /* Reads the input and uses the result. False if it is refused; aborts if a promise is broken.
     */
    bool (*run)(fuzz_input input);
    /* Adds small inputs that are all accepted. `source` is the root of the source tree. */
    void (*add_seeds)(GPtrArray *seeds, const char *source);
} fuzz_target;

extern const fuzz_target FUZZ_CASCADE, FUZZ_NETWORK, FUZZ_IMAGE, FUZZ_VIDEO, FUZZ_CORPUS,
    FUZZ_DATASET, FUZZ_CORPUS_SHARES, FUZZ_DATASET_SHARES, FUZZ_MODEL, FUZZ_FEATURES, FUZZ_SETTINGS,
    FUZZ_TENSOR, FUZZ_ANNOTATIONS;

/* NULL if there is none of that name. */
const fuzz_target *fuzz_find(const char *name);
/* An array of GBytes. */
GPtrArray *fuzz_seeds(const fuzz_target *target, const char *source);
bool fuzz_run(const fuzz_target *target, const uint8_t *data, size_t size);
/* Call it last. */
void fuzz_clean_up(void);

/* For the targets. */

extern clml_error fuzz_error;

#define MUST(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
#define MUST_WORK(call) MUST((call) == CLML_OK)
G_GNUC_NORETURN void fuzz_fail(const char *condition, const char *file, int line);

/* Whether a call that was given `&fuzz_error` worked. A refusal must blame the input, in one line
 * of UTF-8. */
bool fuzz_accepted(clml_status status);
void fuzz_check_text(const char *text);
bool fuzz_same_bytes(const clml_bytes *a, const clml_bytes *b);

clml_context *fuzz_reference(void);
/* A folder of this process's own, and a file in it that holds the input. */
const char *fuzz_folder(void);
const char *fuzz_file(fuzz_input input);

void seed_add(GPtrArray *seeds, const void *data, size_t size, uint8_t choices);
#define SEED(seeds, literal, choices) seed_add(seeds, literal, sizeof(literal) - 1, choices)
/* Frees the bytes. */
void seed_take(GPtrArray *seeds, clml_bytes *bytes, uint8_t choices);
/* Adds the last seed again, packed by gzip. */
void seed_repeat_packed(GPtrArray *seeds);
/* The first lines of a file in data/samples, unpacked; to be freed with g_free. */
char *sample_lines(const char *source, const char *name, size_t count);
/* A square of `side` pixels from the sample portrait. Its pixels are valid until the next call. */
clml_image sample_patch(const char *source, uint32_t side, clml_pixel_format format);

/* What an input's choices stand for. `path` holds it, in case it is also to be the labels. */
clml_corpus_options fuzz_corpus_options(fuzz_input input);
clml_dataset_options fuzz_dataset_options(fuzz_input input, const char *path);

/* One sweep or epoch on the reference. The network has 0 or 1 hidden layers, and is NULL if the
 * rows cannot be trained on. */
clml_lda_model *fuzz_train_topics(const clml_corpus *corpus, uint32_t topics);
clml_mlp_model *fuzz_train_network(const clml_dataset *dataset, size_t hidden_layers);

#endif
