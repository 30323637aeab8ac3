#include <math.h>
#include <string.h>

#include "apps/lda_corpus.h"
#include "support/device.h"

TestSuite(app_lda_outputs, .init = lda_make_corpus, .timeout = 300);

Test(app_lda_outputs, ids_reach_every_output_and_break_none)
{
    lda_write("t.csv", "id,text\n\"a b\tc\nd\",owl\n\"say \"\"hi\"\", ok\",crow\n");
    shell_expect("lda train t.csv -k 1 -o m.lda --alpha 0.1 --optimize-interval 0 --state s "
                 "--doc-topics d --documents - && cat d s",
                 0,
                 "id,tokens,top_topic,topic_0\n\"a b\tc\nd\",1,0,1\n\"say \"\"hi\"\", ok\",1,0,1\n"
                 "0\ta%20b%09c%0Ad\t1\n1\tsay%20\"hi\",%20ok\t1\n"
                 "#doc source pos typeindex type topic\n#alpha : 0.1 \n#beta : 0.01\n"
                 "0 a%20b%09c%0Ad 0 1 owl 0\n1 say%20\"hi\",%20ok 0 0 crow 0\n",
                 "saved");
    shell_expect("lda export m.lda --format doc-topics | cmp - d", 0, "", NULL);
    const json_t *rows = shell_json_all("lda infer m.lda t.csv --json --keep text");
    const json_t *kept = json_object_get(json_array_get(rows, 0), "kept");
    cr_assert_str_eq(json_string_value(json_object_get(kept, "text")), "owl");
    cr_assert_str_eq(json_string_value(json_object_get(json_array_get(rows, 0), "id")),
                     "a b\tc\nd");
}

Test(app_lda_outputs, similar_documents_come_nearest_first_and_skip_empty_ones)
{
    lda_write("t.csv", "id,name,text\na,first,owl crow swan owl\nb,metal,iron gold zinc iron\n"
                       "c,empty,\nd,mixed,owl crow iron gold\ne,=copy,owl swan owl crow\n"
                       "f,twice,zinc\nf,twice,zinc\n");
    shell_expect("lda train t.csv -k 2 -o m.lda --alpha 0.1 --optimize-interval 0 >topics && "
                 "lda similar m.lda t.csv --to a -n 3 --keep name | cut -d, -f1,3",
                 0, "id,name\ne,'=copy\nd,mixed\nf,twice\n", "saved");
    const json_t *rows = shell_json_all("lda similar m.lda t.csv --to a --json");
    const json_t *shares = shell_json_all("lda infer m.lda t.csv --json");
    cr_assert_eq(json_array_size(rows), 5);
    cr_assert_eq(shell_number(json_array_get(rows, 0), "distance"), 0);
    double affinity = 0;
    for (size_t k = 0; k < 2; k++) {
        const json_t *a = json_array_get(json_object_get(json_array_get(shares, 0), "shares"), k);
        const json_t *d = json_array_get(json_object_get(json_array_get(shares, 3), "shares"), k);
        affinity += sqrt(json_number_value(a) * json_number_value(d));
    }
    cr_assert_float_eq(shell_number(json_array_get(rows, 1), "distance"), sqrt(1 - affinity), 1e-4);
    shell_expect("lda similar m.lda t.csv --to z", 1, "", "no document has the id 'z'");
    shell_expect("lda similar m.lda t.csv --to f", 1, "", "2 documents have the id 'f'");
    shell_expect("lda similar m.lda t.csv --to c", 1, "", "no word that the model knows");
    shell_expect("lda similar m.lda t.csv", 2, "", "--to");
}

Test(app_lda_outputs, a_report_groups_dates_by_period_and_guesses_no_order)
{
    static const char *const CASES[][2] = {
        {"2024-03-01T09:15Z 2024-03-01T12:30+01:00", "2024-03-01 09:00,2024-03-01 11:00,"},
        {"2024-03-02 2024-02-29 NA 2024-02-29", "2024-02-29,2024-03-02,(blank),"},
        {"13/01/2024 02/11/2023", "2023-11,2024-01,"},
        {"2024-12-31 2019-01-01", "2019 Q1,2024 Q4,"},
        {"1969-12-31 1999-01-01", "1969,1999,"},
        {"1789-07-14 1989-11-09", "1780s,1980s,"},
        {"01/02/2024 03/01/2024", "01/02/2024,03/01/2024,"},
        {"2019 1999", "1999,2019,"},
    };
    const char *report = "lda report m.lda --corpus t.csv --by day";
    const char *groups = "| grep -o 'class=\"heat\"><bdi>[^<]*' | cut -d'>' -f3 | tr '\\n' ,";
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        shell_expect(test_format("(echo day,text; printf '%%s,owl\\n' %s) >t.csv && "
                                 "lda train t.csv -k 1 -o m.lda >topics && %s %s",
                                 CASES[i][0], report, groups),
                     0, CASES[i][1], "saved");
    }
    shell_expect(test_format("(echo day,text; for d in $(seq 11); do seq 12 | "
                             "sed \"s,.*,$d/&/2024\\,owl,\"; done) >t.csv && %s",
                             report),
                 1, "", "--date-order");
    shell_expect(test_format("%s --date-order mdy %s | tail -c 16", report, groups), 0,
                 "2024-10,2024-11,", "documents: 132");
    /* A few other cells neither undo the dates nor hide which order fits more of them. */
    shell_expect(test_format("printf '%%s,owl\\n' unknown 31/2/2024 NA 13/12/2024 >>t.csv && "
                             "%s %s | tail -c 29",
                             report, groups),
                 0, "2024-12,(blank),(not a date),", "documents: 136");
    shell_expect(test_format("yes soon,owl | head -n 20 >>t.csv && %s", report), 1, "",
                 "not dates, such as 'unknown'");
}

/* A memory limit of this size keeps the model off the device, and two devices change the batches.
 */
Test(app_lda_outputs, inferred_rows_are_packed_to_the_same_bytes_on_any_devices)
{
    const char *devices = test_two_devices();
    shell_expect("seq 3000 | sed 's/.*/w& w1& owl/' >t.txt && "
                 "lda train t.txt -k 20 -o m.lda --iterations 1 --min-documents 1 >topics && "
                 "lda infer m.lda t.txt --device ref --iterations 5 -o ref.csv.gz",
                 0, "", "saved");
    shell_expect(test_format("CLML_SCHEDULE=split=even lda infer m.lda t.txt --device %s "
                             "--memory-limit 200K --iterations 5 -o two.csv.gz && "
                             "cmp ref.csv.gz two.csv.gz",
                             devices),
                 0, "", "documents: 3000");
}

Test(app_lda_outputs, a_cell_cannot_become_a_formula)
{
    lda_write("t.csv", "id,=note,text\n=1+1,@SUM(A1),owl\n-5,+x,owl\n-2+3,\"=\"\"a\"\"\",owl\n");
    shell_expect("lda train t.csv -k 1 -o m.lda --keep =note --documents -", 0,
                 "id,'=note,tokens,top_topic,topic_0\n'=1+1,'@SUM(A1),1,0,1\n-5,+x,1,0,1\n"
                 "'-2+3,\"'=\"\"a\"\"\",1,0,1\n",
                 "saved");
}

Test(app_lda_outputs, an_amount_is_no_formula)
{
    lda_write("t.csv", "id;text\n-1,5;owl\n-1.5%;owl\n-$5;owl\n-$A$1;owl\n=5;owl\n");
    shell_expect("lda train t.csv -k 1 -o m.lda --documents - | sed 1d | sed s/,1,0,1$//", 0,
                 "\"-1,5\"\n-1.5%\n-$5\n'-$A$1\n'=5\n", "saved");
}

Test(app_lda_outputs, a_report_pairs_a_reordered_corpus_with_its_own_shares)
{
    shell_expect(LDA_TRAIN "&& (head -n 1 c.csv; sed 1d c.csv | tac | sed s/^d/r/) >r.csv && "
                           "lda report m.lda --corpus r.csv >page && grep -qw 'r[0-9][0-9]*' page",
                 0, "", "read r.csv");
    shell_expect("lda eval m.lda r.csv >scores", 0, "", "trained on these documents");
    shell_expect("sed '1s/id/key/; 2,$s/^d/key/' c.csv >k.csv && "
                 "lda report m.lda --corpus k.csv --id-column key | grep -q 'key[0-9]'",
                 0, "", "read k.csv");
}

Test(app_lda_outputs, an_option_that_would_do_nothing_is_refused)
{
    shell_expect(LDA_TRAIN "&& lda report m.lda --text-column text", 2, "", "need --corpus");
    shell_expect("lda infer m.lda c.csv --doc-topics d --keep theme", 2, "", "need -o");
    shell_expect("lda export m.lda --format doc-topics -n 5", 2, "", "--top-words goes with");
    shell_expect("lda infer m.lda c.csv --format lines --header yes", 1, "", "goes with csv");
    shell_expect("lda infer m.lda c.csv --matrix-documents rows", 1, "", "only in mm");
}

Test(app_lda_outputs, a_name_that_promises_another_format_is_refused)
{
    shell_expect("lda train c.csv -k 2 -o m.lda --documents d.tsv", 2, "", "writes CSV");
    shell_expect("lda classify m.lda c.csv -o d.xlsx", 2, "", "writes CSV");
    shell_expect("lda infer m.lda c.csv -o d.json", 2, "", "writes CSV");
    shell_expect("lda report m.lda -o r.pdf", 2, "", "writes HTML");
    shell_expect(LDA_TRAIN "&& lda infer m.lda c.csv --json -o d.jsonl.gz", 0, "", "documents");
}

Test(app_lda_outputs, checkpoints_do_not_pile_up_in_an_open_file)
{
    shell_expect("lda train c.csv -k 2 --checkpoint-every 2 -o /dev/fd/3 3>all", 2, "",
                 "to be a file");
}

Test(app_lda_outputs, titles_that_are_left_out_are_counted)
{
    shell_expect(LDA_TRAIN "&& printf 'Notes\\n\\nMay\\n' | cat - c.csv >t.csv && "
                           "lda infer m.lda t.csv >shares",
                 0, "", "left out as titles: 2");
}

Test(app_lda_outputs, exports_follow_mallets_layout)
{
    lda_write("t.txt", "owl owl crow\n");
    shell_expect("lda train t.txt -k 1 -o m.lda --alpha 0.1 --beta 1 --iterations 1 >topics && "
                 "for f in topic-keys word-topic-counts topic-words; do "
                 "lda export m.lda --format $f; done",
                 0,
                 "0\t0.1\towl crow \n0 crow 0:1\n1 owl 0:2\n"
                 "topic,rank,word,tokens,probability\n0,1,owl,2,0.6\n0,2,crow,1,0.4\n",
                 "saved");
}

Test(app_lda_outputs, unseen_words_are_skipped_and_counted)
{
    lda_write("new.txt", "The OWL and a zebra, a Heron\nzebra quagga\n");
    shell_expect(LDA_TRAIN "&& lda infer m.lda new.txt | cut -d , -f 1,2", 0,
                 "id,tokens\n0,2\n1,0\n", "removed 3 tokens: not in the model's vocabulary");
    const json_t *row = shell_json("lda infer m.lda new.txt --json | head -n 1");
    shell_expect("grep owl topics | cut -f 1", 0,
                 test_format("%g\n", shell_number(row, "top_topic")), NULL);
}

static void expect_rows_to_sum_to_one(const json_t *rows, size_t height, size_t width)
{
    cr_assert_eq(json_array_size(rows), height);
    for (size_t r = 0; r < height; r++) {
        const json_t *row = json_array_get(rows, r);
        cr_assert_eq(json_array_size(row), width);
        double sum = 0;
        for (size_t i = 0; i < width; i++) {
            sum += json_number_value(json_array_get(row, i));
        }
        cr_assert_float_eq(sum, 1, 1e-9);
    }
}

Test(app_lda_outputs, topics_have_one_numbering_everywhere)
{
    const size_t word_count = LDA_THEMES * LDA_THEME_WORDS;
    const json_t *arrays =
        shell_json(LDA_TRAIN "&& lda export m.lda --format pyldavis | tr -d '\\n' && echo");
    const json_t *words = json_object_get(arrays, "topic_term_dists");
    expect_rows_to_sum_to_one(words, LDA_THEMES, word_count);
    expect_rows_to_sum_to_one(json_object_get(arrays, "doc_topic_dists"), LDA_DOCUMENTS,
                              LDA_THEMES);
    cr_assert_eq(json_array_size(json_object_get(arrays, "doc_lengths")), LDA_DOCUMENTS);
    cr_assert_eq(json_array_size(json_object_get(arrays, "term_frequency")), word_count);
    const char *page = shell_run("lda report m.lda").out;
    for (size_t k = 0; k < LDA_THEMES; k++) {
        const json_t *row = json_array_get(words, k);
        size_t top = 0;
        for (size_t w = 0; w < word_count; w++) {
            if (json_number_value(json_array_get(row, w)) >=
                json_number_value(json_array_get(row, top))) {
                top = w;
            }
        }
        const char *word = json_string_value(json_array_get(json_object_get(arrays, "vocab"), top));
        cr_assert(strstr(page, test_format("Topic %zu: <bdi>%s<", k, word)));
        shell_expect(test_format("lda export m.lda --format topic-keys | cat - topics | "
                                 "grep '\t%s ' | cut -f 1",
                                 word),
                     0, test_format("%zu\n%zu\n", k, k), NULL);
    }
}

Test(app_lda_outputs, eval_scores_held_out_documents)
{
    lda_write("new.txt", "owl crow swan heron eagle finch zebra\niron gold zinc copper\n");
    const json_t *scores = shell_json(LDA_TRAIN "&& lda eval m.lda new.txt --json");
    cr_assert_eq(shell_number(scores, "tokens_scored"), 5);
    cr_assert_eq(shell_number(scores, "tokens_unseen"), 1);
    /* Knowing the theme leaves six words to choose from. */
    cr_assert_float_eq(shell_number(scores, "perplexity"), LDA_THEME_WORDS, 1.5);
    shell_expect("lda eval m.lda c.csv | grep -c ^perplexity", 0, "1\n", "flatters");
}

Test(app_lda_outputs, the_report_shows_groups_excerpts_and_the_curve)
{
    const char *page = shell_run(LDA_TRAIN "&& lda report m.lda --corpus c.csv --by theme").out;
    static const char *const parts[] = {
        "<bdi>fruit</bdi><br>(10)", "98.4%</td>", " 42.</p>", "NPMI 0.", "<polyline", "</html>",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        cr_assert(strstr(page, parts[i]), "no %s", parts[i]);
    }
    cr_assert(!strstr(page, "inferred"));
    shell_expect("lda report m.lda | grep -c ' 42'", 1, "0\n", NULL);
    shell_expect("head -n 5 c.csv >d.csv; lda report m.lda --corpus d.csv | grep -c 'The 4 doc'", 0,
                 "1\n", "read");
}

Test(app_lda_outputs, users_text_stays_text_in_the_report)
{
    lda_write("t.csv", "id,<x>,text\n<x>id,<x>group,<x>word &amp; </p><x>\n");
    const char *page = shell_run("lda train t.csv -k 1 -o m.lda --split-on-whitespace >topics && "
                                 "lda report m.lda --corpus t.csv --by '<x>' --title '</title><x>'")
                           .out;
    cr_assert(strstr(page, "&lt;x&gt;id") && strstr(page, "&lt;x&gt;group"));
    cr_assert(strstr(page, "&lt;x&gt;word &amp;amp;"));
    cr_assert(!g_regex_match_simple("<x>|<script|src=|url\\(|href=\"[^#]", page, 0, 0));
}

Test(app_lda_outputs, sweep_prefers_the_true_number_of_topics)
{
    const json_t *rows = shell_json_all("lda sweep c.csv -k 1,3 --iterations 200 --json");
    const json_t *one = json_array_get(rows, 0);
    const json_t *three = json_array_get(rows, 1);
    cr_assert_eq(shell_number(three, "k"), 3);
    cr_assert_lt(shell_number(three, "perplexity"), shell_number(one, "perplexity") / 2);
    cr_assert_gt(shell_number(three, "npmi"), shell_number(one, "npmi"));
    cr_assert_gt(shell_number(three, "stability"), 0.9);
    cr_assert_eq(shell_number(one, "stability"), 1);
}

Test(app_lda_outputs, sweep_keeps_duplicates_on_one_side)
{
    lda_write("t.txt", "owl crow swan\nswan owl crow\niron gold owl\ngold owl iron\n"
                       "iron swan gold crow\ncrow gold swan iron\n");
    const json_t *row = shell_json("cat t.txt t.txt t.txt | lda sweep - --format lines -k 2 "
                                   "--seeds 1 --iterations 5 --json");
    cr_assert_eq(shell_number(row, "held_out_documents"), 6);
    cr_assert(json_is_null(json_object_get(row, "stability")));
    shell_expect("head -n 2 t.txt | lda sweep - -k 2", 1, "", "at least two that differ");
}
