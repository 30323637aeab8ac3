#include <stdio.h>
#include <zlib.h>

#include "lda/io/corpus.h"
#include "lda/io/reading.h"
#include "support/ranks.h"

TestSuite(corpus_ranks, .fini = reading_end, .timeout = 120);

enum {
    MOST_RANKS = 5,
    DOCUMENTS = 3000, /* Enough for several pages in every format. */
    WORDS = 4000,
};

typedef struct loading {
    const char *path;
    const clml_corpus_options *options;
    clml_corpus *shares[MOST_RANKS];
    clml_error errors[MOST_RANKS];
} loading;

static void load_share(const clml_ranks *ranks, void *user)
{
    loading *job = user;
    clml_corpus_options options = *job->options;
    options.ranks = ranks;
    options.model = ranks->rank == 0 ? options.model : NULL;
    clml_corpus_load(job->path, &options, &job->shares[ranks->rank], &job->errors[ranks->rank]);
}

static bool are_same(const string_list *a, const string_list *b)
{
    return a->text.count == b->text.count &&
           (a->text.count == 0 || memcmp(a->text.items, b->text.items, a->text.count) == 0);
}

static void assert_is_part(const clml_corpus *share, const clml_corpus *whole, size_t first)
{
    const size_t count = share->info.document_count;
    size_t *documents = g_new(size_t, count + 1);
    for (size_t d = 0; d < count; d++) {
        documents[d] = first + d;
    }
    clml_corpus *part;
    const clml_status status = clml_corpus_subset(whole, documents, count, &part, &test_error);
    g_free(documents);
    ASSERT_OK(status);
    cr_assert_arr_eq(share->info.offsets, part->info.offsets, (count + 1) * sizeof(uint64_t));
    cr_assert_arr_eq(share->info.words, part->info.words,
                     part->info.token_count * sizeof(uint32_t));
    cr_assert(are_same(&share->vocabulary, &part->vocabulary));
    cr_assert(are_same(&share->tokenizer, &part->tokenizer));
    cr_assert(are_same(&share->ids, &part->ids));
    cr_assert(are_same(&share->cells, &part->cells));
    cr_assert(are_same(&share->texts, &part->texts));
    cr_assert_arr_eq(&share->removed, &whole->removed, sizeof whole->removed);
    clml_corpus_destroy(part);
}

/* Gives the most documents that a rank has. */
static size_t assert_shared(const char *path, const clml_corpus_options *options, size_t ranks)
{
    const clml_corpus *whole = reading_load(path, options);
    loading job = {.path = path, .options = options};
    test_run_ranks(ranks, load_share, &job);
    size_t first = 0;
    size_t most = 0;
    for (size_t rank = 0; rank < ranks; rank++) {
        cr_assert(job.shares[rank], "%s", job.errors[rank].message);
        assert_is_part(job.shares[rank], whole, first);
        first += job.shares[rank]->info.document_count;
        most = MAX(most, job.shares[rank]->info.document_count);
        clml_corpus_destroy(job.shares[rank]);
    }
    cr_assert_eq(first, whole->info.document_count, "%s", path);
    return most;
}

static void assert_balanced(const char *path, const clml_corpus_options *options)
{
    cr_assert_lt(assert_shared(path, options, 3), DOCUMENTS * 0.37, "%s", path);
}

/* After `head`, the `row` for each document: # is its number from 1, and each ? a random one. */
static const char *make_text(const char *head, const char *row)
{
    GRand *random = test_random();
    g_autoptr(GString) text = g_string_new(head);
    for (int d = 1; d <= DOCUMENTS; d++) {
        for (const char *c = row; *c; c++) {
            if (*c == '#' || *c == '?') {
                g_string_append_printf(text, "%d",
                                       *c == '#' ? d : g_rand_int_range(random, 1, WORDS));
            } else {
                g_string_append_c(text, *c);
            }
        }
    }
    return test_format("%s", text->str);
}

#define PROSE "The w? w? é? w? w? ? x w? w? w? w?"

Test(corpus_ranks, text_is_shared_as_one_process_reads_it)
{
    const char *lines = reading_file("lines.txt", make_text("", PROSE "\r"));
    assert_balanced(lines, READ_OPTIONS(.keep_texts = true, .max_words = 500));
    assert_balanced(
        reading_file("array.txt", test_format("%s]", make_text("[", "{\"text\":\"" PROSE "\"},"))),
        READ_OPTIONS(.keep_texts = true));
    assert_balanced(reading_file("table.txt", make_text("no\tbody\n", "#\t" PROSE "\n")),
                    READ_OPTIONS(.keep_texts = true));
    assert_balanced(reading_file("gibbs.txt", make_text("3000\n", PROSE "\r\n")),
                    READ_OPTIONS(.max_document_share = 0.5));
    assert_balanced(
        reading_file("mallet.txt", make_text("", "d# l? " PROSE "\n\n")),
        READ_OPTIONS(.format = CLML_CORPUS_MALLET, .keep_columns = READ_NAMES("label")));
    const char *table = make_text("A title\nyear;body\n", "?;\"" PROSE "\r\n1;\"\"w?\"\"\"\r\n");
    assert_balanced(reading_file("t.csv", table), READ_OPTIONS(.keep_columns = READ_NAMES("year")));
    const char *objects = make_text("", "{\"text\": \"" PROSE "\"}\n");
    assert_balanced(reading_file("t.jsonl", test_format("%s{\"id\": \"late\"}", objects)),
                    READ_OPTIONS(.keep_case = true));
    const clml_lda_model *model = reading_model(reading_parse("w5 w3 w1 owl", NULL));
    assert_balanced(lines, READ_OPTIONS(.model = model));
}

Test(corpus_ranks, languages_spellings_and_phrases_are_those_of_one_process)
{
    /* Most ranks have one language, and no rank has enough of the rare phrase. */
    g_autoptr(GString) text =
        g_string_new(make_text("", "The w? of a Prime Minister and w? die\n"));
    g_string_append(text, make_text("", "Die Straße w? und der w? STRASSE ist nicht straße\n"));
    for (size_t part = 1; part <= 5; part++) {
        const char *line = strchr(text->str + text->len * part / 6, '\n') + 1;
        g_string_insert(text, line - text->str, "rare pair\n");
    }
    const char *path = reading_file("mixed.txt", text->str);
    const clml_corpus_options *options = READ_OPTIONS(.phrases = true, .threads = 3);
    const clml_corpus *whole = reading_load(path, options);
    cr_expect_str_eq(whole->info.languages, "de,en");
    cr_expect(strings_contain(&whole->vocabulary, "rare_pair"));
    const clml_corpus *alone = reading_load(path, READ_OPTIONS(.phrases = true, .threads = 1));
    assert_is_part(alone, whole, 0);
    assert_shared(path, options, 4);
    assert_shared(path, READ_OPTIONS(.model = reading_model(whole)), 3);
}

Test(corpus_ranks, bags_are_shared_as_one_process_reads_them)
{
    const char *head = "3000\n4000\n18000\n";
    const char *pairs = "# ? 1\n# ? 2\n# ? 1\n# ? 1\n# ? 3\n# ? 1\n";
    assert_balanced(reading_file("sorted.uci", make_text(head, pairs)),
                    READ_OPTIONS(.min_documents = 4));
    assert_shared(reading_file("t.mm", make_text("%%MatrixMarket matrix coordinate pattern "
                                                 "general\n% A note\n3000 4000 18000\n",
                                                 "# ?\n# ?\n# ?\n# ?\n# ?\n# ?\n")),
                  READ_OPTIONS(.documents_rows = CLML_CHOICE_NO), 2);
    assert_balanced(reading_file("t.ldac", make_text("", "6 ?:1 ?:2 ?:1 ?:1 ?:4 ?:1\n")),
                    READ_OPTIONS(.max_words = 900));
}

Test(corpus_ranks, packed_and_encoded_files_are_shared)
{
    gsize size;
    g_autofree char *wide =
        g_convert(make_text("", "😀" PROSE "\r\n"), -1, "UTF-16", "UTF-8", NULL, &size, NULL);
    const char *path = reading_file("t.txt.gz", "");
    gzFile file = gzopen(path, "wb1");
    gzwrite(file, wide, size);
    gzclose(file);
    assert_balanced(path, READ_OPTIONS(.keep_texts = true));
}

Test(corpus_ranks, a_folder_is_shared)
{
    reading_file("a", "cat dog");
    reading_file("b", "");
    reading_file("c", "owl cat");
    g_autofree char *folder = g_path_get_dirname(reading_file("d", "dog emu"));
    cr_assert_eq(assert_shared(folder, READ_OPTIONS(.min_documents = 2), 2), 3);
}

Test(corpus_ranks, ranks_may_have_no_documents)
{
    static const char *const FILES[][2] = {
        {"empty.txt", ""},
        {"one.txt", "\xEF\xBB\xBF"
                    "cat dog"},
        {"blanks.csv", "text\ncat\n\n\n\n\n\n\n\ndog\n\n\n\n\n\n\n\n"},
        {"longest.csv", "a,b\ncatfish,ox\nox,dogfish and more\n"},
        {"quote.tsv", "id\ttext\na\t\"cat\"\nb\t\"dog\" owl\n"},
        {"two.uci", "2\n3\n1\n2 3 4\n"},
    };
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        assert_shared(reading_file(FILES[i][0], FILES[i][1]), READ_OPTIONS(.keep_texts = true),
                      MOST_RANKS);
    }
}

static void assert_all_fail(const char *path, const char *message)
{
    loading job = {.path = path, .options = READ_OPTIONS(.format = CLML_CORPUS_AUTO)};
    test_run_ranks(3, load_share, &job);
    for (size_t rank = 0; rank < 3; rank++) {
        cr_assert_null(job.shares[rank]);
        cr_assert(strstr(job.errors[rank].message, message), "%s", job.errors[rank].message);
    }
}

Test(corpus_ranks, all_ranks_report_a_fault_in_one_share)
{
    const char *rows = make_text("id,text\n", "#," PROSE "\n");
    assert_all_fail(reading_file("wide.csv", test_format("%sa,b,c\n", rows)),
                    "wide.csv: line 3002: 3 cells");
    assert_all_fail(reading_file("latin.csv", test_format("%sa,\xE9t\xE9\n", rows)),
                    "latin.csv: line 3002: not UTF-8");
    assert_all_fail(reading_file("cut.gz", "\x1F\x8B\x08"), "cut.gz: the gzip data is damaged");
    const char *joined = reading_file("joined.gz", "");
    gzFile member = gzopen(joined, "wb");
    gzputs(member, "cat dog\n");
    gzclose(member);
    FILE *rest = fopen(joined, "ab");
    cr_assert(fputs("owl emu\n", rest) >= 0 && fclose(rest) == 0);
    assert_all_fail(joined, "joined.gz: the gzip data is damaged");
    assert_all_fail("/dev/null", "regular file");
}
