/* What becomes of earlier outputs and of inputs when the tools write files. */
#include <limits.h>
#include <string.h>

#include "apps/shell.h"

#define LDA_TRAIN "lda train docs.txt -k 2 --iterations 1 "
#define MLP_TRAIN "mlp train rows.csv --target species --epochs 1 "

/* A command that ends where its output's name goes. */
typedef struct saving {
    const char *command;
    const char *file;
} saving;

static const saving SAVINGS[] = {
    {"facedetect --min-size 90 face.png -o", "a.png"},
    {"facedetect clip.y4m -o", "a.y4m"},
    {"sift extract small.pgm -o", "a.tsv"},
    {"sift match keys.tsv keys.tsv -o", "a.txt"},
    {"imfilter box face.png -o", "a.npy"},
    {LDA_TRAIN "--seed 2 -o", "a.lda"},
    {LDA_TRAIN "-o other.lda --state", "a.gz"},
    {"lda report model.lda -o", "a.html"},
    {MLP_TRAIN "--seed 2 -o", "a.mlp"},
    {"mlp predict model.mlp rows.csv -o", "a.csv"},
    {"mlp export model.mlp --format onnx -o", "a.onnx"},
};

/* Prints "earlier" if the folder holds the earlier output, and names any other file in it. */
#define SHOW_FOLDER "cmp earlier $file && echo earlier; ls -A out | sed '/^a\\.[a-z4]*$/d'"

static void make_inputs(void)
{
    shell_make_photos();
    const shell_result made = shell_run(test_format(
        "cp '%s' rows.csv && printf 'red fox\\nblue fox\\n' >docs.txt && "
        "{ echo P5 40 40 255; tail -c 1600 none.jpg; } >small.pgm && "
        "{ printf 'YUV4MPEG2 W32 H32 F1:1 Cmono\\nFRAME\\n'; tail -c 1024 none.jpg; } >clip.y4m && "
        "sift extract small.pgm -o keys.tsv && " LDA_TRAIN "-o model.lda && " MLP_TRAIN
        "-o model.mlp",
        test_source_path("data/samples/penguins.csv")));
    cr_assert_eq(made.status, 0, "%s", made.err);
}

TestSuite(saving, .timeout = 120, .init = make_inputs);

/* Puts an earlier output at $file, and a copy at "earlier". Only a model may precede a model. */
static const char *start(const char *name)
{
    return test_format("rm -rf out earlier; mkdir out; file=out/%s; cp model.${file##*.} earlier "
                       "2>/dev/null || echo earlier >earlier; cp earlier $file;",
                       name);
}

/* Runs the command over an earlier output, and then `after`. */
static const char *replace(const saving *s, const char *before, const char *after)
{
    return test_format("%s (%s %s $file >/dev/null); echo $?; %s", start(s->file), before,
                       s->command, after);
}

static const char *on_bad_disk(const char *fault)
{
    return test_format(
        "BAD_DISK=%s ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 LD_PRELOAD='%s'", fault,
        test_build_path("tests/faults/bad-disk.so"));
}

Test(saving, a_full_disk_leaves_the_earlier_output_and_nothing_else)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SAVINGS); i++) {
        shell_expect(replace(&SAVINGS[i], on_bad_disk("full"), SHOW_FOLDER), 0, "1\nearlier\n",
                     "No space left");
    }
    shell_expect("clml devices >/dev/full", 1, "", "No space left");
}

Test(saving, a_limit_on_file_size_is_a_full_disk)
{
    shell_expect(replace(&SAVINGS[0], "ulimit -f 1;", SHOW_FOLDER), 0, "1\nearlier\n", "too large");
    shell_expect(replace(&SAVINGS[1], "ulimit -f 1;", SHOW_FOLDER), 0, "1\nearlier\n", "too large");
}

Test(saving, sigkill_in_a_save_leaves_the_earlier_output_and_nothing_else)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SAVINGS); i++) {
        shell_expect(replace(&SAVINGS[i], on_bad_disk("kill"), SHOW_FOLDER), 0, "137\nearlier\n",
                     "");
    }
}

Test(saving, a_file_system_without_unnamed_files_gets_a_temporary_one)
{
    static const char *const faults[][2] = {
        {"", "0\n1\n"}, {"full", "1\n1\n"}, {"term", "143\n1\n"}, {"kill", "137\n2\n"}};
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        const char *before = test_format("BAD_DISK_NO_TMPFILE=1 %s", on_bad_disk(faults[i][0]));
        shell_expect(replace(&SAVINGS[2], before, "ls -A out | wc -l"), 0, faults[i][1], "");
        shell_expect(i == 0 ? "cmp out/a.tsv keys.tsv" : "cmp out/a.tsv earlier", 0, "", NULL);
    }
}

Test(saving, a_closed_pipe_leaves_the_earlier_output_or_the_whole_new_one)
{
    shell_expect("mkfifo pipe", 0, "", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(SAVINGS); i++) {
        const saving *s = &SAVINGS[i];
        shell_expect(
            test_format("%s save() { %s $file; }; save >/dev/null 2>&1; mv $file whole; "
                        "exec 3<>pipe 4>pipe 3<&-; for action in - ''; do cp earlier $file; "
                        "(trap \"$action\" PIPE; save >&4 2>&4); "
                        "cat out/* | cmp -s - earlier || cat out/* | cmp - whole; done",
                        start(s->file), s->command),
            0, "", NULL);
    }
}

Test(saving, an_output_keeps_its_mode_whatever_the_umask)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SAVINGS); i++) {
        shell_expect(replace(&SAVINGS[i], "chmod 600 $file; umask 22;", "stat -c %a $file"), 0,
                     "0\n600\n", "");
        shell_expect(replace(&SAVINGS[i], "chmod 664 $file; umask 77;", "stat -c %a $file"), 0,
                     "0\n664\n", "");
    }
}

Test(saving, a_read_only_file_is_refused)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SAVINGS); i++) {
        shell_expect(replace(&SAVINGS[i], "chmod 444 $file;", SHOW_FOLDER), 0, "1\nearlier\n",
                     "the file is read-only");
    }
}

Test(saving, the_longest_name_is_written_and_replaced)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SAVINGS); i++) {
        const saving *s = &SAVINGS[i];
        const char *name = test_format("%0*d%s", NAME_MAX - (int)strlen(s->file), 0, s->file);
        const char *save = test_format("%s out/%s >/dev/null", s->command, name);
        shell_expect(test_format("rm -rf out; mkdir out; %s && %s && ls -A out", save, save), 0,
                     test_format("%s\n", name), "");
    }
}

/* The file is an input here, and the extension is one that the output may have. */
static const struct {
    saving use;
    const char *extension;
} READINGS[] = {
    {{"facedetect face.png -o", "face.png"}, "png"},
    {{"facedetect - <face.png -o", "face.png"}, "png"},
    {{"facedetect --crop --best face.png -o", "face.png"}, "png"},
    {{"facedetect --cascade cascade.xml face.png -o", "cascade.xml"}, "png"},
    {{"facedetect clip.y4m -o", "clip.y4m"}, "y4m"},
    {{"sift extract face.png --draw", "face.png"}, "png"},
    {{"sift extract face.png --keypoints keys.tsv -o", "keys.tsv"}, "tsv"},
    {{"sift convert keys.tsv -o", "keys.tsv"}, "tsv"},
    {{"sift match keys.tsv small.pgm -o", "keys.tsv"}, "tsv"},
    {{"sift match small.pgm small.pgm --draw", "small.pgm"}, "png"},
    {{"imfilter box face.png -o", "face.png"}, "png"},
    {{"imfilter template face.png small.pgm -o", "small.pgm"}, "png"},
    {{LDA_TRAIN "-o", "docs.txt"}, "lda"},
    {{"lda train folder -k 2 -o", "folder/label/a.txt"}, "lda"},
    {{"lda infer model.lda docs.txt -o", "model.lda"}, "csv"},
    {{LDA_TRAIN "--resume -o model.lda --documents", "model.lda"}, "csv"},
    {{MLP_TRAIN "-o", "rows.csv"}, "mlp"},
    {{MLP_TRAIN "--resume -o model.mlp --curve", "model.mlp"}, "svg"},
    {{"mlp predict model.mlp rows.csv -o", "rows.csv"}, "csv"},
    {{"mlp export model.mlp --format c -o", "model.mlp"}, "c"},
};

Test(saving, no_spelling_of_an_input_is_overwritten)
{
    shell_expect(test_format("cp '%s' cascade.xml && mkdir -p folder/label && cp docs.txt "
                             "folder/label/a.txt && ln -s . here",
                             test_source_path("data/cascades/haarcascade_frontalface_alt2.xml")),
                 0, "", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(READINGS); i++) {
        const saving *use = &READINGS[i].use;
        /* Each line is a status, and how often the message says that the place is taken. */
        shell_expect(
            test_format(
                "file=%s end=%s; cp $file before; rm -rf new; ln -sf $file link.$end; "
                "for place in link.$end \"$PWD/here/new/../link.$end\"; do %s \"$place\" "
                ">/dev/null 2>said; "
                "echo $? $(grep -cE 'is an input|both be written' said); done; cmp before $file",
                use->file, READINGS[i].extension, use->command),
            0, "1 1\n1 1\n", NULL);
    }
    shell_expect("ln rows.csv twin.csv; " MLP_TRAIN "-o twin.csv", 1, "", "is an input");
    shell_expect("facedetect face.png none.jpg -o here", 1, "", "is an input");
}
