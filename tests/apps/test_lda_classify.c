#include "apps/lda_corpus.h"

TestSuite(app_lda_classify, .init = lda_make_corpus, .timeout = 300);

#define TRAIN LDA_TRAIN "--label theme "

Test(app_lda_classify, trains_reports_and_predicts)
{
    shell_expect(
        TRAIN "&& tail -n 5 topics", 0,
        "held-out accuracy 100.0% on 30 labelled documents; the commonest class has 33.3%\n"
        "documents  precision     recall         F1  class\n"
        "       10      1.000      1.000      1.000  bird\n"
        "       10      1.000      1.000      1.000  fruit\n"
        "       10      1.000      1.000      1.000  metal\n",
        NULL);
    const json_t *held_out = json_object_get(shell_json("lda topics m.lda --json"), "held_out");
    cr_assert_eq(shell_number(held_out, "accuracy"), 1);
    lda_write("n.csv", "id,text,note\nx,zinc and gold,p\ny,an owl,q\nz,unheard,r\n");
    shell_expect(
        "lda classify m.lda n.csv --keep note 2>log >out; cut -d , -f 1,2,6 out; "
        "sed -n '1p;$p' out; grep -c accuracy log",
        1,
        "id,prediction,note\nx,metal,p\ny,bird,q\nz,bird,r\n"
        "id,prediction,p_bird,p_fruit,p_metal,note\nz,bird,0.333333,0.333333,0.333333,r\n0\n",
        NULL);
    shell_expect("lda classify m.lda n.csv --explain 2>log | grep -cE "
                 "'^y,.*,[0-2] .(crow|eagle|finch|heron|owl|swan) [a-z ]+. [+].*,owl [+][0-9.]+$'",
                 0, "1\n", NULL);
}

Test(app_lda_classify, scores_itself_where_there_are_labels)
{
    lda_write("n.csv", "Theme,text\nBIRD ,owl\nbird,zinc\nmetal,iron\nfish,plum\n,plum\nNA,plum\n");
    shell_expect(TRAIN "&& lda classify m.lda n.csv 2>&1 >out | tail -n 6", 0,
                 "lda: warning: labels in 'Theme' that are none of the model's classes: 1; they "
                 "count as errors\n"
                 "lda: accuracy 50.0% on 4 labelled documents; the commonest class has 50.0%\n"
                 "lda: documents  precision     recall         F1  class\n"
                 "lda:         2      1.000      0.500      0.667  bird\n"
                 "lda:         0      0.000          -      0.000  fruit\n"
                 "lda:         1      0.500      1.000      0.667  metal\n",
                 NULL);
    shell_expect("lda classify m.lda c.csv >out", 0, "", "flatters its scores");
}

Test(app_lda_classify, takes_a_folder_for_each_class)
{
    shell_expect("mkdir -p f/bird f/fruit f/metal; echo owl >f/loose; tail -n +2 c.csv | "
                 "while IFS=, read -r id theme text; do echo $text >f/$theme/$id; done; "
                 "lda train f -k 3 --iterations 20 --label label -o m.lda >out && "
                 "lda classify m.lda f 2>log | grep loose | cut -d , -f 2",
                 0, "bird\n", "without a label, which trained only the topics: 1");
}

Test(app_lda_classify, spellings_of_a_label_are_one_class)
{
    lda_write("t.csv", "y,text\n1.0,cat\n1,cat dog\n1,dog\nNo,owl\nno ,hen\nNo,owl hen\n");
    shell_expect("lda train t.csv -k 1 --label y -o m.lda >out 2>log && "
                 "lda classify m.lda t.csv 2>log | sed -n 1p",
                 0, "id,prediction,p_1,p_No\n", NULL);
}

Test(app_lda_classify, reads_removed_words_but_not_the_users_stop_words)
{
    shell_expect("(echo y,text; for w in $(tail -n +2 c.csv | cut -d ' ' -f 2,3 | tr ' ' x); do "
                 "echo \"no,it is not the $w\"; echo \"yes,it is the $w\"; done) >t.csv; "
                 "printf 'text\\nit is NOT\\nit is\\n' >n.csv; "
                 "lda train t.csv -k 2 --iterations 9 --label y -o m.lda >out 2>log && "
                 "lda classify m.lda n.csv 2>log | cut -d , -f 2; "
                 "lda train t.csv -k 2 --iterations 9 --label y -o m.lda --stop-words Not 2>log | "
                 "grep -o 'accuracy [0-9.]*'",
                 0, "prediction\nno\nyes\naccuracy 50.0\n", NULL);
}

Test(app_lda_classify, resuming_gives_the_bytes_of_one_run)
{
    shell_expect(TRAIN "--seed 5 && lda train c.csv -k 3 -o r.lda --iterations 20 --alpha 0.1 "
                       "--seed 5 >out 2>log && lda train c.csv -o r.lda --iterations 60 --resume "
                       "--label theme >out 2>log && cmp m.lda r.lda",
                 0, "", NULL);
    shell_expect("lda train c.csv -k 3 -o p.lda --iterations 9 --phrases --label theme 2>log | "
                 "grep -o 'accuracy [0-9.]*' && cp p.lda q.lda && lda train c.csv -o q.lda "
                 "--iterations 9 --resume --label theme >out 2>log && cmp p.lda q.lda",
                 0, "accuracy 100.0\n", NULL);
    shell_expect("lda train c.csv -o r.lda --resume", 1, "", "give --label too");
    shell_expect(
        "lda train c.csv -o r.lda --iterations 60 --resume --label theme --compact >out "
        "2>log && lda classify r.lda c.csv >a 2>log && lda classify m.lda c.csv 2>log | cmp - a",
        0, "", NULL);
}

Test(app_lda_classify, refuses_what_cannot_be_learnt_before_training)
{
    lda_write("t.csv", "one,none,text\na,,cat\na,,dog\n");
    shell_expect("lda train t.csv -k 2 -o m.lda --label one", 1, "", "every label is 'a'");
    shell_expect("lda train t.csv -k 2 -o m.lda --label none", 1, "", "no document has a label");
    shell_expect("lda train c.csv -k 2 -o m.lda --label id", 1, "", "have 30 different labels");
    shell_expect("lda train c.csv -k 2 -o m.lda --label text", 1, "",
                 "both the label and the text");
    shell_expect("lda train c.csv -k 2 -o m.lda --label kind", 1, "", "theme");
    shell_expect("(echo y,text; seq 1001 | sed 's/$/,cat/') | lda train - -k 2 -o m.lda --label y",
                 1, "", "more than 1000 different labels");
    shell_expect("test ! -e m.lda && " LDA_TRAIN "&& lda classify m.lda c.csv", 1, "",
                 "m.lda has no classifier: train it with --label");
}
