/* Runs that are started over an earlier model, and do not finish. */
#include <limits.h>

#include "apps/shell.h"

typedef struct trainer {
    const char *train; /* It ends where the number of steps goes. */
    const char *steps; /* Prints the number of steps in the model $1. */
} trainer;

static const trainer TRAINERS[] = {
    {"mlp train rows.csv --target y --patience 0 --epochs",
     "mlp info $1 --json | sed 's/.*\"epochs\": *\\([0-9]*\\).*/\\1/'"},
    {"lda train docs.txt -k 2 --iterations",
     "lda topics $1 --json | sed 's/.*iterations\": *\\([0-9]*\\).*/\\1/'"},
};

static void make_inputs(void)
{
    shell_expect("printf 'x,y\\n1,p\\n2,q\\n3,p\\n' >rows.csv; "
                 "printf 'red fox\\nblue fox\\n' >docs.txt",
                 0, "", NULL);
}

TestSuite(case_unfinished, .timeout = 120, .init = make_inputs);

/* Runs `script` with a private earlier model at $m, and a copy at "earlier". In it,
 * "interrupt SIGNAL N" starts a run with the seed N, and signals it once `out` has N more files;
 * "finish FILE N" resumes, and compares the result with an unbroken run. */
static void expect_script(const char *name, const char *script, const char *out)
{
    for (size_t i = 0; i < G_N_ELEMENTS(TRAINERS); i++) {
        shell_expect(
            test_format(
                "rm -rf out whole; mkdir out; m=out/%s; train='%s'; steps() { %s; }; "
                "interrupt() { env --default-signal $train 4000000000 -o $m --seed $2 "
                "--checkpoint-every 7 & while [ $(ls out | wc -l) -le $2 ] && kill -0 $!; do "
                "sleep 0.01; done; kill -$1 $!; wait $!; echo $?; }; "
                "finish() { n=$(($(steps $1) + 5)); $train $n -o $m --seed $2 --resume >log && "
                "$train $n -o whole --seed $2 >log && cmp $m whole && ls -A out | wc -l; }; "
                "$train 3 -o $m --seed 9 >log; chmod 600 $m; cp $m earlier; %s",
                name, TRAINERS[i].train, TRAINERS[i].steps, script),
            0, out, "");
    }
}

Test(case_unfinished, a_stopped_run_spares_the_earlier_model_and_resumes)
{
    static const char *const signals[][2] = {{"INT", "130"}, {"TERM", "143"}, {"KILL", "137"}};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        /* These runs do little but save, so SIGKILL often falls between the two system calls that
         * replace a file, which no process can guard. The suite "saving" kills within a save. */
        const char *clean_up = g_str_equal(signals[i][0], "KILL") ? "rm -f out/.clml-*" : ":";
        expect_script(
            "m",
            test_format("interrupt %s 1; %s; cmp $m earlier; stat -c %%a $m.unfinished-1; "
                        "finish $m.unfinished-1 1",
                        signals[i][0], clean_up),
            test_format("%s\n600\n1\n", signals[i][1]));
    }
}

Test(case_unfinished, a_run_without_checkpoints_is_saved_apart_too)
{
    /* Reading takes no processor time to speak of, so a run that has had some is training. */
    expect_script("m",
                  "$train 4000000000 -o $m --seed 1 2>said & "
                  "until [ $(cut -d' ' -f14 /proc/$!/stat) -ge 20 ]; do sleep 0.01; done; "
                  "kill $!; wait $!; cmp $m earlier; grep -c 'saved out/m.unfinished-1' said; "
                  "finish $m.unfinished-1 1",
                  "1\n1\n");
}

Test(case_unfinished, a_stopped_run_spares_an_earlier_stopped_run)
{
    expect_script("m",
                  "interrupt TERM 1; cp $m.unfinished-1 first; interrupt TERM 2; cmp $m earlier; "
                  "cmp $m.unfinished-1 first; finish $m.unfinished-2 2",
                  "143\n143\n1\n");
}

Test(case_unfinished, the_earlier_model_resumes_once_the_later_run_is_deleted)
{
    expect_script("m", "interrupt TERM 1; rm $m.unfinished-1; finish $m 9", "143\n1\n");
}

Test(case_unfinished, ranks_resume_the_stopped_run)
{
    expect_script("m",
                  test_format("interrupt TERM 1; n=$(($(steps $m.unfinished-1) + 5)); "
                              "%s $train $n -o $m --seed 1 --resume --mpi >log 2>said && "
                              "test $(steps $m) = $n && grep -c 'last run is in' said; ls -A out",
                              shell_mpirun(2)),
                  "143\n1\nm\n");
}

Test(case_unfinished, the_longest_name_has_checkpoints)
{
    expect_script(test_format("%0*d", NAME_MAX, 0),
                  "interrupt TERM 1; cmp $m earlier; finish out/*.unfinished-1 1", "143\n1\n");
}
