/* The fuzz targets, on their seeds and on mutations that CLML_TEST_SEED chooses. */
#include "fuzz/fuzz.h"
#include "support/support.h"

TestSuite(properties, .timeout = 300, .fini = fuzz_clean_up);

enum {
    MUTATIONS = 1500,
    MAX_CHANGES = 3,
    MAX_RUN_BYTES = 16,
};

static size_t below(size_t end)
{
    return (size_t)g_rand_int_range(test_random(), 0, (gint32)end);
}

static void change(GString *file)
{
    static const char *const WORDS[] = {
        "0", "-1", "1e39", "nan",  "4294967296", "99999999999999999999", "\"", "\r", "\n",
        ",", " ",  "\x1B", "\xFF", "\xC3\xA9",
    };
    const size_t at = below(file->len);
    const size_t length = 1 + below(MIN(file->len - at, MAX_RUN_BYTES));
    switch (below(6)) {
    case 0:
        g_string_insert(file, (gssize)at, WORDS[below(G_N_ELEMENTS(WORDS))]);
        break;
    case 1:
        g_string_insert_len(file, (gssize)below(file->len), file->str + at, (gssize)length);
        break;
    case 2:
        g_string_erase(file, (gssize)at, (gssize)(length - 1));
        break;
    case 3:
        g_string_truncate(file, at + 1);
        break;
    case 4:
        file->str[at] = (char)(below(2) ? 0 : -1);
        break;
    default:
        file->str[at] = (char)(file->str[at] ^ 1 << below(8));
    }
}

static bool run_mutation(const fuzz_target *target, GBytes *seed)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(seed, &size);
    g_autoptr(GString) file = g_string_new_len(data, (gssize)size - 1);
    for (size_t changes = 1 + below(MAX_CHANGES); changes > 0; changes--) {
        change(file);
    }
    g_string_append_c(file, below(4) ? data[size - 1] : (char)below(UINT8_MAX + 1));
    return fuzz_run(target, (const uint8_t *)file->str, file->len);
}

static void check(const fuzz_target *target)
{
    g_autoptr(GPtrArray) seeds = fuzz_seeds(target, test_source_path(""));
    for (unsigned i = 0; i < seeds->len; i++) {
        size_t size = 0;
        const uint8_t *seed = g_bytes_get_data(seeds->pdata[i], &size);
        const bool is_accepted = fuzz_run(target, seed, size);
        cr_expect(is_accepted, "%s, seed %u: %s", target->name, i, fuzz_error.message);
    }
    size_t accepted = 0;
    for (size_t i = 0; i < MUTATIONS; i++) {
        accepted += run_mutation(target, seeds->pdata[below(seeds->len)]);
    }
    cr_assert(accepted > 0 && accepted < MUTATIONS, "%zu mutations were accepted", accepted);
}

Test(properties, cascade)
{
    check(&FUZZ_CASCADE);
}

Test(properties, annotations)
{
    check(&FUZZ_ANNOTATIONS);
}

Test(properties, network)
{
    check(&FUZZ_NETWORK);
}

Test(properties, image)
{
    check(&FUZZ_IMAGE);
}

Test(properties, video)
{
    check(&FUZZ_VIDEO);
}

Test(properties, corpus)
{
    check(&FUZZ_CORPUS);
}

Test(properties, dataset)
{
    check(&FUZZ_DATASET);
}

Test(properties, corpus_shares)
{
    check(&FUZZ_CORPUS_SHARES);
}

Test(properties, dataset_shares)
{
    check(&FUZZ_DATASET_SHARES);
}

Test(properties, model)
{
    check(&FUZZ_MODEL);
}

Test(properties, features)
{
    check(&FUZZ_FEATURES);
}

Test(properties, settings)
{
    check(&FUZZ_SETTINGS);
}

Test(properties, tensor)
{
    check(&FUZZ_TENSOR);
}
