#include "fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

clml_error fuzz_error;

static clml_context *reference;
static char *folder;
static char *input_path;

const fuzz_target *fuzz_find(const char *name)
{
    static const fuzz_target *const TARGETS[] = {
        &FUZZ_CASCADE,     &FUZZ_IMAGE,         &FUZZ_VIDEO,          &FUZZ_CORPUS,
        &FUZZ_DATASET,     &FUZZ_CORPUS_SHARES, &FUZZ_DATASET_SHARES, &FUZZ_MODEL,
        &FUZZ_FEATURES,    &FUZZ_SETTINGS,      &FUZZ_TENSOR,         &FUZZ_NETWORK,
        &FUZZ_ANNOTATIONS,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(TARGETS); i++) {
        if (g_strcmp0(TARGETS[i]->name, name) == 0) {
            return TARGETS[i];
        }
    }
    return NULL;
}

bool fuzz_run(const fuzz_target *target, const uint8_t *data, size_t size)
{
    if (size == 0) {
        return false;
    }
    /* A copy, so that a sanitizer sees a read of one byte too many. */
    uint8_t *file = memcpy(g_malloc(MAX(size - 1, 1)), data, size - 1);
    fuzz_error = (clml_error){0};
    const bool is_accepted = target->run((fuzz_input){file, size - 1, data[size - 1]});
    g_free(file);
    return is_accepted;
}

void fuzz_fail(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: broken: %s\nThe last error: %s\n", file, line, condition,
            fuzz_error.message);
    abort();
}

bool fuzz_accepted(clml_status status)
{
    if (status != CLML_OK) {
        MUST(status == CLML_ERROR_MALFORMED || status == CLML_ERROR_UNSUPPORTED ||
             status == CLML_ERROR_LIMIT || status == CLML_ERROR_ARGUMENT);
        MUST(fuzz_error.status == status && fuzz_error.message[0]);
        MUST(!strpbrk(fuzz_error.message, "\r\n\x1B"));
        fuzz_check_text(fuzz_error.message);
    }
    return status == CLML_OK;
}

void fuzz_check_text(const char *text)
{
    MUST(text && g_utf8_validate(text, -1, NULL));
}

bool fuzz_same_bytes(const clml_bytes *a, const clml_bytes *b)
{
    return a->size == b->size && memcmp(a->data, b->data, a->size) == 0;
}

clml_context *fuzz_reference(void)
{
    if (!reference) {
        clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
        options.device = "ref";
        options.schedule = options.cache_dir = options.tuning_dir = "";
        MUST_WORK(clml_context_create(&options, &reference, &fuzz_error));
    }
    return reference;
}

void fuzz_clean_up(void)
{
    clml_context_destroy(reference);
    if (!folder) {
        return;
    }
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        unlink(path);
    }
    rmdir(folder);
}

const char *fuzz_folder(void)
{
    if (!folder) {
        folder = g_dir_make_tmp("clml-fuzz-XXXXXX", NULL);
        MUST(folder);
        input_path = g_build_filename(folder, "input", NULL);
    }
    return folder;
}

const char *fuzz_file(fuzz_input input)
{
    fuzz_folder();
    unlink(input_path); /* Truncating it would wait for the disk. */
    FILE *file = fopen(input_path, "wbe");
    MUST(file && fwrite(input.data, 1, input.size, file) == input.size && fclose(file) == 0);
    return input_path;
}
