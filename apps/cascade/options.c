#include "cascade/options.h"

#include "common/commands.h"
#include "common/path.h"

static const char SUMMARY[] =
    "Trains and scores cascades, which find objects in facedetect and in OpenCV.\n"
    "ANNOTATIONS is a VOC or YOLO folder, a COCO or dlib file, OpenCV's info or .vec file,\n"
    "or a folder of crops. '-' is standard input or output.\n"
    "\n"
    "Commands:\n"
    "  train ANNOTATIONS          Train a cascade, and save it after every stage\n"
    "  eval CASCADE ANNOTATIONS   Count the objects found and the false boxes";

static const char EXAMPLES[] =
    "Examples:\n"
    "  cascade train cells/ --class WBC -o wbc.xml\n"
    "  cascade train crops/ --backgrounds photos/ --features haar -o logo.xml\n"
    "  cascade train faces.vec --size 24x24 --backgrounds bg.txt -o faces.xml\n"
    "  cascade eval wbc.xml new-cells/ --class WBC\n"
    "\n"
    "'cascade COMMAND --help' lists a command's options. See 'man cascade' for more.";

static const command_form FORMS[] = {
    {"train", "ANNOTATIONS -o CASCADE.xml", 1},
    {"eval", "CASCADE.xml ANNOTATIONS", 2},
};

enum {
    TRAIN = 1,
    EVAL = 2,
    MAX_SIDE = 65535,
    MAX_THREADS = 256,
};

static const command_option OPTIONS[] = {
    TEXT(TRAIN, "output", 'o', output, "FILE", "Write the cascade to FILE, as OpenCV's XML"),
    TEXT(TRAIN | EVAL, "class", 0, class_name, "NAME", "The objects' class, if there are several"),
    TEXT(TRAIN, "backgrounds", 0, backgrounds, "PATH",
         "A folder or a list of pictures without the object"),
    TEXT(TRAIN, "features", 0, features, "NAME", "lbp, haar or auto (auto)"),
    TEXT(TRAIN, "size", 0, size, "WxH", "The window, and a .vec file's samples (from the boxes)"),
    TEXT(EVAL, "size", 0, size, "WxH", "The size of a .vec file's samples (the window)"),
    TEXT(TRAIN, "seed", 0, seed, "N", "The seed of the random choices (1)"),
    SWITCH(TRAIN, "resume", resume, "Go on from the stages that were saved"),
    TEXT(EVAL, "scale-factor", 0, scale_factor, "F", "Ratio between the box sizes searched (1.1)"),
    TEXT(EVAL, "min-neighbors", 0, min_neighbors, "N",
         "Require more than N overlapping detections (3)"),
    TEXT(TRAIN | EVAL, "threads", 0, threads, "N", "Compute on at most N host threads"),
};

static const command_set TOOL = {
    "cascade", SUMMARY, EXAMPLES, FORMS, G_N_ELEMENTS(FORMS), OPTIONS, G_N_ELEMENTS(OPTIONS)};

static void read_training(typed_options *typed, clml_cascade_train_options *out)
{
    g_auto(GStrv) sides = g_strsplit_set(typed->size ? typed->size : "", "xX", 2);
    out->width = cli_integer("--size", sides[0] ? sides[0] : typed->size, 1, MAX_SIDE, 0);
    out->height = cli_integer("--size", sides[0] ? sides[1] : NULL, 1, MAX_SIDE, out->width);
    out->seed = cli_integer("--seed", typed->seed, 0, UINT64_MAX, out->seed);
    /* OpenCV's trainer takes them in capitals. */
    g_autofree char *features = typed->features ? g_ascii_strdown(typed->features, -1) : NULL;
    static const clml_cascade_kind KINDS[] = {CLML_CASCADE_AUTO, CLML_CASCADE_LBP,
                                              CLML_CASCADE_HAAR};
    out->kind =
        KINDS[cli_choice("--features", features, (const char *[]){"auto", "lbp", "haar", NULL})];
    cli_output("-o", &typed->output);
}

void settings_parse(int argc, char **argv, settings *out)
{
    *out =
        (settings){.training = CLML_CASCADE_TRAIN_OPTIONS_INIT, .search = CLML_FACE_OPTIONS_INIT};
    typed_options *typed = &out->typed;
    out->trains = 1 << commands_parse(&TOOL, argc, argv, typed, &out->common) == TRAIN;
    out->annotations_path = out->common.operands[out->trains ? 1 : 2];
    out->cascade_path = out->trains ? NULL : out->common.operands[1];
    out->common.thread_limit = cli_integer("--threads", typed->threads, 1, MAX_THREADS, 0);
    read_training(typed, &out->training);
    out->search.scale_factor =
        cli_real("--scale-factor", typed->scale_factor, out->search.scale_factor);
    out->search.min_neighbors = cli_integer("--min-neighbors", typed->min_neighbors, 0, INT32_MAX,
                                            out->search.min_neighbors);
    const cli_rule rules[] = {
        {out->trains && !typed->output, "say where the cascade goes, with -o CASCADE.xml"},
        {out->search.scale_factor <= 1, "--scale-factor must be above 1"},
        {path_is_standard(typed->output) && out->common.json,
         "-o - and --json would both write to standard output"},
        {typed->resume && typed->output && clml_output_is_stream(typed->output),
         "--resume needs -o to be a file"},
        {path_is_standard(out->annotations_path) &&
             (path_is_standard(out->cascade_path) || path_is_standard(typed->backgrounds)),
         "only one input can be standard input"},
    };
    cli_enforce(rules, G_N_ELEMENTS(rules));
    if (out->trains) {
        out->place = checkpoint_find(typed->output, typed->resume, NULL);
        out->cascade_path = typed->resume ? out->place.path : NULL;
    }
}
