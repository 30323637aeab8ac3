/* Control characters in users' text, on their way to a terminal or a file. */
#include <string.h>

#include "apps/shell.h"

/* ESC, DEL and the C1 control CSI. */
#define CONTROLS "\033c\177\302\233"

static const char *const COMMANDS[] = {
    "facedetect --min-size 80 in",
    "facedetect --min-size 80 --json in",
    "facedetect --min-size 80 --json in/a* -o -",
    "facedetect gone$(basename in/a*)",
    "sift extract in",
    "sift extract --json in",
    "sift match in",
    "sift match --json in",
    "lda train t.csv --text-column text --split-on-whitespace -k 2 --iterations 1 -o m.lda",
    "lda infer m.lda t.csv --text-column text --keep y --json",
    "lda export m.lda --format documents -o /dev/tty",
    "mlp train t.csv --target y --ignore text --epochs 1 -o m.mlp",
    "mlp train t.csv --target y --ignore text --epochs 1 -o -",
    "mlp predict m.mlp t.csv",
    "mlp eval m.mlp t.csv --json",
    "mlp info m.mlp",
    "mlp export m.mlp -o m.onnx",
    "mlp export m.mlp --format c",
};

static void make_inputs(void)
{
    if (shell_run("script -qec true /dev/null").status != 0) {
        cr_skip_test("script(1) cannot make a terminal");
    }
    shell_make_photos();
    shell_expect("mkdir in; cp face.png 'in/a" CONTROLS "\351.png'; cp face.png in/b.png; "
                 "printf 'id,x" CONTROLS ",y,text\\na" CONTROLS ",1,p" CONTROLS ",red fox" CONTROLS
                 "\\nb,2,q,blue fox\\n' >t.csv",
                 0, "", NULL);
}

TestSuite(case_terminal, .timeout = 120, .init = make_inputs);

/* Gives what a terminal is sent, without the progress bar's own controls. */
static const char *expect_harmless(const char *command)
{
    test_temp_file("command", command, strlen(command));
    const shell_result got = shell_run("script -qec 'sh command' /dev/null </dev/null >screen; "
                                       "tr '\\0' '\\1' <screen | sed 's/\033\\[K//g'");
    cr_assert(g_utf8_validate(got.out, -1, NULL) && *got.out, "%s", command);
    for (const char *at = got.out; *at; at = g_utf8_next_char(at)) {
        cr_assert(!g_unichar_iscntrl(g_utf8_get_char(at)) || strchr("\t\r\n", *at), "%s", command);
    }
    return got.out;
}

Test(case_terminal, no_command_sends_a_terminal_control_characters)
{
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        const char *shown = expect_harmless(COMMANDS[i]);
        cr_expect(strstr(COMMANDS[i], "gone") || !strstr(shown, ": error: "), "%s", shown);
    }
}

Test(case_terminal, mpirun_passes_none_on_to_its_terminal)
{
    static const char *const commands[] = {
        "facedetect --mpi --min-size 80 in",
        "sift extract --mpi in",
        "lda train --mpi t.csv --text-column text -k 2 --iterations 1 -o m.lda --documents -",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        const char *command = test_format("%s %s", shell_mpirun(2), commands[i]);
        cr_expect(strstr(expect_harmless(command), "a\\x1Bc\\x7F\\xC2\\x9B"), "%s", commands[i]);
        cr_expect(strstr(shell_run(command).out, "a" CONTROLS), "%s", commands[i]);
    }
}

Test(case_terminal, a_pipeline_under_mpirun_keeps_a_pictures_bytes)
{
    expect_harmless(test_format("%s sh -c 'facedetect face.png -o - | cat >piped; echo done'",
                                shell_mpirun(1)));
    shell_expect("facedetect face.png -o - | cmp - piped", 0, "", NULL);
}

/* As a rank on another machine than its launcher's is started. */
#define REMOTE "SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=1 "

Test(case_terminal, a_remote_launcher_gets_text_escaped_and_other_bytes_whole)
{
    cr_expect(strstr(shell_run(REMOTE "facedetect --min-size 80 in").out, "a\\x1Bc"));
    shell_expect(REMOTE "facedetect --min-size 80 in >faces; grep -c 'a" CONTROLS "' faces", 0,
                 "1\n", NULL);
    shell_expect("for what in 'sift extract face.png --format npz' 'facedetect face.png -o -'; do "
                 "$what >plain; " REMOTE "$what | cmp - plain || exit; done",
                 0, "", "");
}

Test(case_terminal, a_line_break_in_a_users_text_starts_no_line_of_a_message)
{
    cr_expect_str_eq(shell_run("lda 'a\nforged' 2>&1 | cut -c1-24").out,
                     "lda: error: 'a forged' i\nTry 'lda --help'.\n");
    shell_expect("touch 'in/c\nforged'; facedetect -q --min-size 80 in", 0, "",
                 "skipped in/c forged, which");
}

Test(case_terminal, json_keeps_the_text)
{
    const json_t *line = shell_json("cp face.png 'é" CONTROLS ".png'; facedetect --json é*");
    cr_assert_str_eq(json_string_value(json_object_get(line, "file")), "é" CONTROLS ".png");
}
