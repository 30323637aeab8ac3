#include <string.h>

#include "apps/lda_corpus.h"

TestSuite(app_lda_train, .init = lda_make_corpus, .timeout = 300);

#define SORTED_WORDS " | cut -f 3 | tr ' ' '\\n' | sort | tr '\\n' ' '"

Test(app_lda_train, finds_the_themes_with_no_other_option)
{
    shell_expect("lda train c.csv -k 3 -o m.lda -n 6 | cut -f 3 | while read -r words; do "
                 "echo $(printf '%s\\n' $words | sort); done | sort",
                 0,
                 "apple cherry lemon mango peach plum\ncopper gold iron nickel silver zinc\n"
                 "crow eagle finch heron owl swan\n",
                 "read c.csv as csv, text from 'text', ids from 'id'");
    const json_t *model = shell_json("lda topics m.lda --json");
    cr_assert_eq(shell_number(model, "documents"), LDA_DOCUMENTS);
    cr_assert_eq(shell_number(model, "tokens"), LDA_DOCUMENTS * LDA_DOCUMENT_WORDS);
    cr_assert_eq(shell_number(model, "vocabulary"), LDA_THEMES * LDA_THEME_WORDS);
    cr_assert_eq(shell_number(model, "iterations"), 1000);
    cr_assert_lt(shell_number(model, "log_likelihood_per_token"), 0);
    cr_assert_eq(json_array_size(json_object_get(model, "topics")), LDA_THEMES);
}

Test(app_lda_train, says_what_each_filter_removed)
{
    lda_write("t.txt", "The 42 x cat cat dog dog once all\ncat dog bird skip all\nbird all\n");
    shell_expect("lda train t.txt -k 1 -o m.lda --stop-words skip,the --english-stop-words no "
                 "--min-documents 2 --max-document-share 0.9 --max-words 2 2>&1 | "
                 "sed -n 's/lda: removed \\(.*\\) (.*/\\1/p'",
                 0,
                 "1 token: numbers\n2 tokens: stop words\n1 token: too short\n1 token: too rare\n"
                 "3 tokens: too common\n2 tokens: past the most frequent words\n",
                 NULL);
}

Test(app_lda_train, empty_documents_keep_their_rows_with_one_warning)
{
    lda_write("t.csv", "id,text\na,\nb,cat dog\nc,the of\nd,owl\n");
    shell_expect("lda train t.csv -k 2 -o m.lda --optimize-interval 0 --documents - 2>log | "
                 "sed 's/^\\([bd],.\\).*/\\1/'; grep warning log | cut -d ' ' -f 3,4",
                 0,
                 "id,tokens,top_topic,topic_0,topic_1\na,0,,0.5,0.5\nb,2\nc,0,,0.5,0.5\nd,1\n"
                 "2 documents\n",
                 NULL);
}

Test(app_lda_train, one_word_and_one_topic_gain_no_tokens)
{
    lda_write("t.txt", "owl\n");
    shell_expect("lda train t.txt -k 1 -o m.lda --documents -", 0,
                 "id,tokens,top_topic,topic_0\n0,1,0,1\n", "tokens: 1,");
    shell_expect("lda train t.txt -k 4 -o m.lda --state - | grep -vc '^#'", 0, "1\n", "saved");
    shell_expect("lda report m.lda --corpus t.txt | grep -ciw -e nan -e inf", 1, "0\n", "read");
}

Test(app_lda_train, other_scripts_keep_their_words)
{
    lda_write("t.txt", "ΛΌΓΟΣ हिन्दी 水 x\n");
    shell_expect("lda train t.txt -k 1 -o m.lda" SORTED_WORDS, 0, "λόγος हिन्दी 水 ",
                 "removed 1 token: too short");
}

Test(app_lda_train, unsegmented_chinese_is_split_unless_told_not_to)
{
    lda_write("t.txt", "中国经济发展\n");
    shell_expect("lda train t.txt -k 1 -o m.lda" SORTED_WORDS, 0, "中国 发展 经济 ", "tokens: 3");
    shell_expect("lda train t.txt -k 1 -o m.lda --split-on-whitespace" SORTED_WORDS, 0,
                 "中国经济发展 ", "tokens: 1");
}

/* With more topics than themes, the tokens never settle. */
#define WRITE_STATE LDA_TRAIN "-k 7 --burn-in 20 --state "

Test(app_lda_train, a_seed_gives_the_same_state_on_every_device_and_schedule)
{
    shell_expect(WRITE_STATE "a.gz && " WRITE_STATE "b.gz --seed 2 && ! cmp -s a.gz b.gz", 0, "",
                 NULL);
    static const char *const schedules[] = {"", "granularity=item,queue=off"};
    for (size_t i = 0; i < G_N_ELEMENTS(schedules); i++) {
        shell_expect(test_format("CLML_SCHEDULE=%s " WRITE_STATE
                                 "b.gz --device %s && cmp a.gz b.gz",
                                 schedules[i], test_device()),
                     0, "", NULL);
    }
    /* These bytes of a gzip header hold its timestamp. */
    shell_expect("gzip -t a.gz && od -An -j 4 -N 4 -t u4 a.gz | tr -d ' '", 0, "0\n", NULL);
}

Test(app_lda_train, a_resumed_run_ends_as_an_unbroken_one)
{
    shell_expect(LDA_TRAIN "--burn-in 10 --keep-case && mv m.lda whole.lda && " LDA_TRAIN
                           "--burn-in 10 --keep-case --iterations 27 --checkpoint-every 4 && "
                           "lda train c.csv -o m.lda --resume --iterations 60 >topics && "
                           "cmp m.lda whole.lda",
                 0, "", "resuming after sweep 27");
    shell_expect("lda train c.csv -o m.lda --resume --iterations 60 --max-words 3 >topics && "
                 "cmp m.lda whole.lda",
                 0, "", "the model keeps its words");
    shell_expect("lda train c.csv -o m.lda --resume -k 4", 1, "", "with another -k");
    shell_expect("lda train c.csv -o m.lda --resume --iterations 9", 1, "", "has had 60 sweeps");
    shell_expect("head -n 9 c.csv >d.csv; lda train d.csv -o m.lda --resume", 1, "", "corpus");
    shell_expect(LDA_TRAIN "--compact && lda train c.csv -o m.lda --resume", 1, "", "--compact");
}

/* The first checkpoint shows that training is under way. */
static void expect_save_on_signal(const char *name, const char *device, const char *status)
{
    shell_expect(
        test_format(
            "rm -f m.lda; env --default-signal lda train c.csv -k 3 -o m.lda --device %s "
            "--iterations 4000000000 --checkpoint-every 7 2>log & "
            "while [ ! -e m.lda ] && kill -0 $!; do sleep 0.01; done; "
            "kill -%s $!; wait $! 2>ended; echo $?; "
            "n=$(($(sed -n 's/.*saved m.lda after sweep \\([0-9]*\\).*/\\1/p' log) + 5)) && "
            "lda train c.csv -o m.lda --resume --iterations $n >topics && "
            "lda train c.csv -k 3 -o whole.lda --iterations $n >topics && "
            "cmp m.lda whole.lda && grep -c -e --resume log",
            device, name),
        0, test_format("%s\n1\n", status), "resuming");
}

Test(app_lda_train, a_signal_saves_a_model_that_can_be_resumed)
{
    expect_save_on_signal("TERM", "ref", "143");
    expect_save_on_signal("INT", test_device(), "130");
}

/* The checkpoint before the last sweep overfills a pipe, and so waits for the signal. The pipe
 * appears while the corpus is read, since it would be refused at the start. */
Test(app_lda_train, a_signal_in_the_last_sweep_leaves_the_other_outputs_to_resuming)
{
    const char *train =
        "lda train -k 10000 -o m.lda --iterations 2 --checkpoint-every 1 --compact --state s";
    shell_expect(
        test_format("mkfifo in.csv; %s in.csv 2>log & { mkfifo m.lda; cat c.csv; } >in.csv; "
                    "exec 3<m.lda; rm m.lda; kill $!; cat <&3 >first; wait $! 2>ended; "
                    "echo $?; %s c.csv --resume >topics && grep -vc '^#' s",
                    train, train),
        0, "143\n360\n", "resuming after sweep 2");
}

Test(app_lda_train, the_model_is_saved_before_an_output_can_fail)
{
    shell_expect("lda train c.csv -k 3 -o m.lda --iterations 5 --state /dev/full", 1, "",
                 "cannot write to /dev/full: No space left");
    shell_expect("lda train c.csv -o m.lda --iterations 5 --resume --state - | grep -vc '^#'", 0,
                 "360\n", "resuming after sweep 5");
}

Test(app_lda_train, hopeless_outputs_are_refused_before_training)
{
    shell_expect("lda train c.csv -k 3 -o c.csv", 1, "", "will not overwrite c.csv");
    shell_expect("lda train c.csv -k 3 -o m.lda --state ./m.lda", 1, "", "two outputs");
    shell_expect("lda train c.csv -k 3 -o .", 1, "", "it is a folder");
    shell_expect("ls", 0, "c.csv\n", NULL);
}

Test(app_lda_train, an_output_that_cannot_be_kept_is_refused_before_training)
{
    const char *train = "lda train -k 2 --iterations 4000000000";
    shell_expect(test_format("%s c.csv -o ''", train), 2, "", "not an empty string");
    shell_expect(test_format("%s c.csv -o m.lda --state ''", train), 2, "", "--state needs a path");
    shell_expect(test_format("%s c.csv -o %0256d", train, 0), 1, "", "name too long");
    shell_expect("mkdir docs; echo cat dog >docs/a; ln -s docs link", 0, "", NULL);
    static const char *const INSIDE[] = {"docs/m.lda", "link/new/m.lda",
                                         "m.lda --documents docs/d.csv"};
    for (size_t i = 0; i < G_N_ELEMENTS(INSIDE); i++) {
        shell_expect(test_format("%s docs -o %s", train, INSIDE[i]), 1, "",
                     "would become an input");
    }
    shell_expect("lda train docs -k 2 -o docs/.m.lda >topics 2>log && ls -A docs", 0, ".m.lda\na\n",
                 NULL);
}

Test(app_lda_train, a_list_of_words_may_be_piped)
{
    lda_write("c.txt", "owl emu cat\n");
    shell_expect("echo owl | lda train c.txt -k 2 -o m.lda --stop-list - >topics", 0, "",
                 "vocabulary: 2");
    lda_write("c.ldac", "2 0:1 1:2\n");
    shell_expect(
        "printf 'owl\\nemu\\n' | lda train c.ldac -k 1 -o m.lda --vocab - | grep -o 'emu owl'", 0,
        "emu owl\n", "");
    shell_expect("lda train - -k 2 -o m.lda --stop-list -", 2, "", "only one input");
}

Test(app_lda_train, works_in_a_pipe)
{
    shell_expect(LDA_TRAIN "&& gzip <c.csv | lda train - --format csv -k 3 -o - --iterations 60 "
                           "--alpha 0.1 | lda topics - | cmp - topics",
                 0, "", "read standard input");
}

Test(app_lda_train, a_malformed_corpus_names_its_file_and_line)
{
    lda_write("bad.ldac", "1 0:2\n1 1:1\n2 0:1 one:3\n");
    const shell_result got = shell_run("lda train bad.ldac -k 2 -o m.lda");
    cr_assert_eq(got.status, 1);
    cr_assert(g_regex_match_simple("bad\\.ldac(:|.*line )3\\b", got.err, 0, 0), "%s", got.err);
    shell_expect("echo the of | lda train - -k 2 -o m.lda", 1, "", "no words are left");
    shell_expect("test -e m.lda", 1, "", NULL);
}

Test(app_lda_train, a_damaged_model_is_refused)
{
    shell_expect(LDA_TRAIN "&& head -c 300 m.lda >short.lda && lda topics short.lda", 1, "",
                 "error: short.lda");
    shell_expect("sed s/apple/ample/ m.lda >bent.lda && lda topics bent.lda", 1, "",
                 "error: bent.lda");
    shell_expect("lda infer c.csv m.lda", 1, "", "error: c.csv");
}

Test(app_lda_train, wrong_usage_is_explained)
{
    static const char *const cases[][2] = {
        {"", "name a command"},
        {"trian c.csv -k 2", "'trian' is not a command"},
        {"train c.csv -o m", "-k 20"},
        {"train c.csv -k 2", "where to save"},
        {"train c.csv -k 0 -o m", "from 1 to 32768"},
        {"train c.csv -k 2,3 -o m", "lda sweep"},
        {"train c.csv -k 2 -o m --alpha -1", "--alpha takes"},
        {"train c.csv -k 2 -o m --format xls", "gibbslda"},
        {"infer m", "usage: lda infer MODEL CORPUS"},
        {"infer m c.csv --min-length 3", "--min-length"},
        {"export m", "needs --format"},
        {"report m --by theme", "needs --corpus"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        shell_expect(test_format("lda %s", cases[i][0]), 2, "", cases[i][1]);
    }
    cr_assert(strstr(shell_run("lda sweep --help").out, "--held-out"));
}

Test(app_lda_train, a_commands_help_shows_only_that_command)
{
    const char *help = shell_run("lda train --help").out;
    cr_assert(strstr(help, "  train CORPUS") && strstr(help, "  lda train news.csv"), "%s", help);
    cr_assert(!strstr(help, "  infer MODEL") && !strstr(help, "lda report"), "%s", help);
}
