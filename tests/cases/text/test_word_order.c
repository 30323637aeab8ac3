/* A model says nothing of the order of a text's words. libclml 0.1.0 made private-0.1.0.lda, by
 * `lda train private.txt -k 4 --iterations 20`, and private-0.1.0.csv from it by `lda infer`. */
#include "cases/text/text_cases.h"
#include "lda/model/model.h"

TestSuite(text_word_order, .init = text_cases_copy, .fini = reading_end, .timeout = 120);

#define SORTED_WORDS "billing eviction faces flat months note owes rent second tenant twelve "
#define LIST_WORDS(model) \
    "lda export " model " --format word-topic-counts | cut -d' ' -f2 | tr '\\n' ' '"

enum {
    DOCUMENTS = 12,
    LONGEST = 90,
    WORDS = 700, /* Their numbers take two passes of the sort. */
};

Test(text_word_order, the_vocabulary_is_sorted)
{
    shell_expect(LDA_ONCE "private.txt >topics && " LIST_WORDS("m.lda"), 0, SORTED_WORDS, "saved");
}

/* Writes the same documents to `a` and `b`, with their words in two orders. */
static void write_shuffled_pair(const char *head, const char *before, const char *after)
{
    g_autoptr(GString) a = g_string_new(head);
    g_autoptr(GString) b = g_string_new(head);
    for (int d = 0; d < DOCUMENTS; d++) {
        int words[LONGEST];
        const int length = g_rand_int_range(test_random(), 1, LONGEST);
        g_string_append(a, before);
        g_string_append(b, before);
        for (int i = 0; i < length; i++) {
            words[i] = g_rand_int_range(test_random(), 0, WORDS);
            g_string_append_printf(a, "w%d ", words[i]);
        }
        for (int left = length; left > 0; left--) {
            const int taken = g_rand_int_range(test_random(), 0, left);
            g_string_append_printf(b, "w%d ", words[taken]);
            words[taken] = words[left - 1];
        }
        g_string_append(a, after);
        g_string_append(b, after);
    }
    reading_file("a", a->str);
    reading_file("b", b->str);
}

Test(text_word_order, shuffled_words_give_the_same_checkpoint)
{
    static const char *const cases[][4] = {
        {"", "", "\n", "-k 200 --iterations 0"},
        {"", "", "\n", "-k 5 --iterations 12 --max-words 100"},
        {"12\n", "", "\n", "-k 200 --iterations 3"},
        {"label,text\n", "x,", "\n", "-k 3 --iterations 3"},
        {"", "{\"text\": \"", "\"}\n", "-k 3 --iterations 3"},
        {"", "name label ", "\n", "-k 3 --iterations 3 --format mallet"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_shuffled_pair(cases[i][0], cases[i][1], cases[i][2]);
        shell_expect(test_format("for f in a b; do lda train $f -o - %s >$f.lda || exit; done; "
                                 "! cmp -s a b && cmp a.lda b.lda",
                                 cases[i][3]),
                     0, "", "saved");
    }
}

Test(text_word_order, the_state_follows_the_text_and_agrees_with_the_counts)
{
    write_shuffled_pair("", "", "\n");
    shell_expect("lda train a -k 7 -o m.lda --iterations 3 >topics && "
                 "lda train a -o m.lda --resume --iterations 5 --state s >topics && "
                 "grep -v '^#' s | cut -d' ' -f5 >tokens && tr -s ' ' '\\n' <a | cmp - tokens && "
                 "lda export m.lda --format topic-words -n 1000 | "
                 "awk -F, 'NR > 1 {print $3, $1, $4}' | sort >counts && "
                 "grep -v '^#' s | cut -d' ' -f5,6 | sort | uniq -c | awk '{print $2, $3, $1}' | "
                 "sort | cmp - counts",
                 0, "", "resuming");
}

Test(text_word_order, a_model_of_0_1_0_is_sorted_and_infers_as_it_did)
{
    shell_expect(LIST_WORDS("private-0.1.0.lda"), 0, SORTED_WORDS, NULL);
    shell_expect("lda infer private-0.1.0.lda private.txt | cmp - private-0.1.0.csv", 0, "", "");
    shell_expect(test_format("lda infer private-0.1.0.lda private.txt --device %s | "
                             "cmp - private-0.1.0.csv",
                             test_device()),
                 0, "", "");
}

#define RESUME "lda train private.txt --resume --state s -o m.lda "

Test(text_word_order, a_checkpoint_of_0_1_0_resumes_with_its_counts)
{
    shell_expect("cp private-0.1.0.lda m.lda && " RESUME "--iterations 20 >topics && "
                 "for f in word-topic-counts doc-topics; do lda export m.lda --format $f >new && "
                 "lda export private-0.1.0.lda --format $f | cmp - new || exit; done && "
                 "tr '\\0' ' ' <m.lda | grep -ac '" SORTED_WORDS "' && " RESUME
                 "--iterations 25 >topics",
                 0, "1\n", "resuming after sweep 20");
    shell_expect("cp private-0.1.0.lda m.lda && sed -i s/rent/flat/ private.txt && " RESUME, 1, "",
                 "is not the one that the model was trained on");
}

Test(text_word_order, ranks_resume_a_checkpoint_of_0_1_0_as_one_process_does)
{
    shell_expect(test_format("cp private-0.1.0.lda m.lda && " RESUME "--iterations 25 >topics && "
                             "mv m.lda one.lda && mv s one && cp private-0.1.0.lda m.lda && "
                             "%s " RESUME "--iterations 25 --mpi >topics && cmp m.lda one.lda && "
                             "cmp s one",
                             shell_mpirun(3)),
                 0, "", "resuming");
}

Test(text_word_order, a_model_of_0_1_0_is_saved_without_its_order)
{
    clml_lda_model *old;
    ASSERT_OK(clml_lda_model_load(test_temp_path("private-0.1.0.lda"), &old, &test_error));
    const char *text = test_temp_path("private.txt");
    cr_expect(clml_lda_model_was_trained_on(old, reading_load(text, READ_OPTIONS(.model = old))));
    cr_expect(clml_lda_model_was_trained_on(old, reading_load(text, NULL)));

    const char *path = test_temp_path("m.lda");
    ASSERT_FAILS(clml_lda_model_save(old, path, CLML_LDA_SAVE_ASSIGNMENTS, &test_error),
                 CLML_ERROR_ARGUMENT, "resume it");
    ASSERT_OK(clml_lda_model_save(old, path, 0, &test_error));
    clml_lda_model_destroy(old);
    shell_expect("tr '\\0' ' ' <m.lda | grep -ac '" SORTED_WORDS "'", 0, "1\n", NULL);
    clml_lda_model *saved;
    ASSERT_OK(clml_lda_model_load(path, &saved, &test_error));
    cr_expect(saved->corpus_hash == 0 && !saved->old_numbers);
    clml_lda_model_destroy(saved);
}
