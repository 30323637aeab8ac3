#include "core/parallel.h"
#include "support/support.h"
#include "text/shared_words.h"

TestSuite(word_table, .timeout = 60);

enum {
    WORDS = 5000,
    LONGEST = 2 * SHORT_WORD_BYTES + 3,
};

/* Words of every length that differ in few bytes, and often only in their last NULs. */
Test(word_table, a_word_is_found_by_all_its_bytes_and_its_length)
{
    g_auto(word_table) table = {0};
    g_autoptr(GHashTable) expected =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    size_t faults = 0;
    for (uint32_t number = 1; number <= WORDS; number++) {
        char bytes[LONGEST] = {0};
        const size_t length = (size_t)g_rand_int_range(test_random(), 0, LONGEST + 1);
        for (int i = 0; i < 2; i++) {
            bytes[g_rand_int_range(test_random(), 0, LONGEST)] = "a\xFF"[i];
        }
        const text_span word = {bytes, bytes + length};
        g_autoptr(GBytes) key = g_bytes_new(bytes, length);
        const uint32_t known = GPOINTER_TO_UINT(g_hash_table_lookup(expected, key));
        faults += word_table_find(&table, word) != (known ? known : NO_WORD);
        ASSERT_OK(word_table_add(&table, word, number, &test_error));
        faults += word_table_find(&table, word) != (known ? known : number);
        if (!known) {
            g_hash_table_insert(expected, g_bytes_ref(key), GUINT_TO_POINTER(number));
        }
    }
    cr_assert_eq(faults, 0);
    cr_assert_eq(table.count, g_hash_table_size(expected));
}

typedef struct numbering {
    shared_words words;
    uint32_t numbers[4][WORDS];
} numbering;

static int spell(size_t word, char text[LONGEST])
{
    return g_snprintf(text, LONGEST, "%0*zu", (int)(word % (LONGEST - 1)), word);
}

static clml_status number_all(size_t task, size_t thread, void *user, clml_error *error)
{
    (void)thread;
    numbering *job = user;
    clml_status status = CLML_OK;
    for (size_t word = 0; status == CLML_OK && word < WORDS; word++) {
        char text[LONGEST];
        const word_key key = word_key_of((text_span){text, text + spell(word, text)});
        status = shared_words_number(&job->words, &key, &job->numbers[task][word], error);
    }
    return status;
}

Test(word_table, threads_that_add_the_same_words_agree_on_their_numbers)
{
    g_autofree numbering *job = g_new0(numbering, 1);
    const size_t tasks = G_N_ELEMENTS(job->numbers);
    shared_words_init(&job->words);
    ASSERT_OK(parallel_try(tasks, tasks, number_all, job, &test_error));
    g_auto(string_list) listed = {0};
    ASSERT_OK(shared_words_list(&job->words, &listed, &test_error));
    shared_words_clear(&job->words);
    cr_assert_eq(strings_count(&listed), WORDS);
    size_t faults = 0;
    for (size_t i = 0; i < tasks * WORDS; i++) {
        char text[LONGEST];
        spell(i % WORDS, text);
        faults += strcmp(strings_get(&listed, job->numbers[i / WORDS][i % WORDS]), text) != 0;
    }
    cr_assert_eq(faults, 0);
}
