#include "sift/settings.h"

#include "common/stream.h"

static const char SUMMARY[] =
    "Finds and matches SIFT features, the same as OpenCV's. '-' is standard input.\n"
    "\n"
    "Commands:\n"
    "  extract IMAGE...   Write the features of images, or of folders of them\n"
    "  match A B          Match two images or feature files\n"
    "  match FOLDER       Match many, into a list that COLMAP imports\n"
    "  convert FILE...    Write feature files in another format";

static const char EXAMPLES[] =
    "Examples:\n"
    "  sift extract photo.jpg -o photo.npz --draw keypoints.jpg\n"
    "  sift match a.jpg b.jpg --homography --json --draw matches.jpg\n"
    "  sift extract photos/ --format colmap -o features/\n"
    "  sift match features/ --cross-check --sequential 10 -o matches.txt\n"
    "  sift convert photo.key -o photo.npz\n"
    "\n"
    "See 'man sift' for more.";

/* Each in the order of its enum. */
static const char *const COMMANDS[] = {"extract", "match", "convert", NULL};
static const char *const FORMATS[] = {"auto", "tsv", "lowe", "colmap", "vlfeat", "npz", NULL};
static const char *const DOUBLINGS[] = {"opencv", "precise", "none", NULL};

static const double MIN_RATIO = 1e-6;

enum {
    MAX_THREADS = 256,
    MAX_LAYERS = 16,
};

/* The values that the parser hands over for checking. */
typedef enum typed_value {
    TYPED_FORMAT,
    TYPED_INPUT_FORMAT,
    TYPED_MAX_KEYPOINTS,
    TYPED_MAX_IMAGE_SIZE,
    TYPED_CONTRAST,
    TYPED_EDGE,
    TYPED_SIGMA,
    TYPED_LAYERS,
    TYPED_DOUBLING,
    TYPED_RATIO,
    TYPED_THRESHOLD,
    TYPED_SEED,
    TYPED_SEQUENTIAL,
    TYPED_MAX_PIXELS,
    TYPED_THREADS,
    TYPED_COUNT,
} typed_value;

typedef struct typed_options {
    char *values[TYPED_COUNT];
    gboolean upright;
    gboolean root;
    gboolean cross_check;
    gboolean ignore_orientation;
} typed_options;

static void read_arguments(int argc, char **argv, settings *out, typed_options *typed)
{
    char **value = typed->values;
    const GOptionEntry entries[] = {
        VALUE("output", 'o', out->output, "PATH", "Write to a file or, for features, a folder"),
        VALUE("format", 0, value[TYPED_FORMAT], "NAME", "tsv, lowe, colmap, vlfeat or npz"),
        VALUE("draw", 0, out->draw_path, "PATH", "Also draw the keypoints or the matches"),
        VALUE("max-keypoints", 0, value[TYPED_MAX_KEYPOINTS], "N", "Keep the N strongest"),
        VALUE("max-image-size", 0, value[TYPED_MAX_IMAGE_SIZE], "N", "Shrink a longer side to N"),
        VALUE("contrast-threshold", 0, value[TYPED_CONTRAST], "C", "Drop fainter features (0.04)"),
        VALUE("edge-threshold", 0, value[TYPED_EDGE], "E", "Higher keeps more on edges (10)"),
        VALUE("sigma", 0, value[TYPED_SIGMA], "S", "The blur of each octave's base (1.6)"),
        VALUE("layers", 0, value[TYPED_LAYERS], "N", "Layers in an octave (3)"),
        VALUE("doubling", 0, value[TYPED_DOUBLING], "HOW", "opencv, precise or none (opencv)"),
        FLAG("upright", 0, typed->upright, "Give every keypoint the angle 0"),
        FLAG("root", 0, typed->root, "Make RootSIFT descriptors"),
        VALUE("mask", 0, out->mask_path, "IMAGE", "Drop keypoints where IMAGE is black"),
        VALUE("keypoints", 0, out->keypoints_path, "FILE", "Describe these keypoints instead"),
        VALUE("ratio", 0, value[TYPED_RATIO], "R", "Nearest to second nearest, at most (0.8)"),
        FLAG("cross-check", 0, typed->cross_check, "Keep only mutual matches"),
        FLAG("homography", 0, out->wants_homography, "Fit a homography from A to B"),
        VALUE("threshold", 0, value[TYPED_THRESHOLD], "PIXELS", "An inlier's largest error (3)"),
        VALUE("seed", 0, value[TYPED_SEED], "N", "The seed of the homography's samples (0)"),
        VALUE("pairs", 0, out->pairs_path, "FILE", "Match only the pairs named in FILE"),
        VALUE("sequential", 0, value[TYPED_SEQUENTIAL], "N", "Match each input with the next N"),
        VALUE("input-format", 0, value[TYPED_INPUT_FORMAT], "NAME", "Of feature files (auto)"),
        VALUE("files-from", 0, out->list.path, "LIST", "Also read the inputs named in LIST"),
        FLAG("null", '0', out->list.is_null_separated, "NUL bytes separate the names in LIST"),
        VALUE("encoding", 0, out->list.encoding, "NAME", "The encoding of the text files read"),
        FLAG("ignore-orientation", 0, typed->ignore_orientation, "Do not apply EXIF orientation"),
        VALUE("max-pixels", 0, value[TYPED_MAX_PIXELS], "N", "Refuse larger pictures (268435456)"),
        VALUE("threads", 0, value[TYPED_THREADS], "N", "Files in work at once"),
        {0},
    };
    const cli_command about = {"sift", "COMMAND INPUT...", SUMMARY, EXAMPLES, entries};
    cli_parse(&about, argc, argv, &out->common);
    if (!out->common.operands[0]) {
        cli_refuse("no command: say extract, match or convert");
    }
    out->command = (command)cli_choice("COMMAND", out->common.operands[0], COMMANDS);
    out->operands = out->common.operands + 1;
}

static void read_extraction(const typed_options *typed, clml_sift_options *out)
{
    char *const *value = typed->values;
    out->max_keypoints =
        cli_integer("--max-keypoints", value[TYPED_MAX_KEYPOINTS], 0, INT32_MAX, 0);
    out->max_image_size =
        cli_integer("--max-image-size", value[TYPED_MAX_IMAGE_SIZE], 0, INT32_MAX, 0);
    out->contrast_threshold =
        cli_real("--contrast-threshold", value[TYPED_CONTRAST], out->contrast_threshold);
    out->edge_threshold = cli_real("--edge-threshold", value[TYPED_EDGE], out->edge_threshold);
    out->sigma = cli_real("--sigma", value[TYPED_SIGMA], out->sigma);
    out->layers = cli_integer("--layers", value[TYPED_LAYERS], 1, MAX_LAYERS, out->layers);
    out->doubling = (clml_sift_doubling)cli_choice("--doubling", value[TYPED_DOUBLING], DOUBLINGS);
    out->upright = typed->upright;
    out->root = typed->root;
}

static void read_matching(const typed_options *typed, settings *out)
{
    char *const *value = typed->values;
    out->matching.ratio = cli_real("--ratio", value[TYPED_RATIO], out->matching.ratio);
    out->matching.cross_check = typed->cross_check;
    out->fitting.threshold =
        cli_real("--threshold", value[TYPED_THRESHOLD], out->fitting.threshold);
    out->fitting.seed = cli_integer("--seed", value[TYPED_SEED], 0, UINT64_MAX, out->fitting.seed);
    out->sequential = cli_integer("--sequential", value[TYPED_SEQUENTIAL], 1, INT32_MAX, 0);
}

static void read_files(const typed_options *typed, settings *out)
{
    char *const *value = typed->values;
    out->format = (clml_feature_format)cli_choice("--format", value[TYPED_FORMAT], FORMATS);
    out->reading.format =
        (clml_feature_format)cli_choice("--input-format", value[TYPED_INPUT_FORMAT], FORMATS);
    out->reading.doubling = out->extraction.doubling;
    out->reading.encoding = out->list.encoding;
    out->decoding.ignore_orientation = typed->ignore_orientation;
    out->decoding.max_pixels = cli_integer("--max-pixels", value[TYPED_MAX_PIXELS], 1, INT64_MAX,
                                           out->decoding.max_pixels);
    out->thread_count = cli_integer("--threads", value[TYPED_THREADS], 1, MAX_THREADS, 0);
}

static bool is_standard(const char *path)
{
    return path && stream_is_standard(path);
}

static void check_combination(const typed_options *typed, const settings *given)
{
    char *const *value = typed->values;
    const clml_sift_options *extraction = &given->extraction;
    const bool has_match_option = value[TYPED_RATIO] || typed->cross_check ||
                                  given->wants_homography || given->pairs_path || given->sequential;
    const bool has_image_option = value[TYPED_MAX_KEYPOINTS] || value[TYPED_MAX_IMAGE_SIZE] ||
                                  value[TYPED_CONTRAST] || value[TYPED_EDGE] ||
                                  value[TYPED_SIGMA] || value[TYPED_LAYERS] || typed->upright ||
                                  typed->root || given->mask_path || given->draw_path;
    const int stdin_uses = g_strv_contains((const char *const *)given->operands, "-") +
                           is_standard(given->list.path) + is_standard(given->pairs_path) +
                           is_standard(given->mask_path) + is_standard(given->keypoints_path);
    const cli_rule rules[] = {
        {extraction->contrast_threshold < 0, "--contrast-threshold must be at least 0"},
        {extraction->edge_threshold <= 0, "--edge-threshold must be above 0"},
        {extraction->sigma <= 0, "--sigma must be above 0"},
        {given->matching.ratio < MIN_RATIO || given->matching.ratio > 1,
         "--ratio must be from 0.000001 to 1"},
        {given->fitting.threshold <= 0, "--threshold must be above 0"},
        {has_match_option && given->command != COMMAND_MATCH,
         "--ratio, --cross-check, --homography, --pairs and --sequential are for 'sift match'"},
        {has_image_option && given->command == COMMAND_CONVERT,
         "'sift convert' changes only the format, and takes no option that needs the image"},
        {given->keypoints_path && given->command != COMMAND_EXTRACT,
         "--keypoints is for 'sift extract'"},
        {given->keypoints_path && (given->mask_path || extraction->max_keypoints),
         "--keypoints describes them all, so it takes neither --mask nor --max-keypoints"},
        {(value[TYPED_THRESHOLD] || value[TYPED_SEED]) && !given->wants_homography,
         "--threshold and --seed need --homography"},
        {given->pairs_path && given->sequential, "choose either --pairs or --sequential"},
        {given->output && !*given->output, "-o needs a path, not an empty string"},
        {given->draw_path && !*given->draw_path, "--draw needs a path, not an empty string"},
        {is_standard(given->draw_path) &&
             (!given->output || is_standard(given->output) || given->common.json),
         "--draw - takes standard output, so it needs -o FILE and no --json"},
        {given->output && g_strcmp0(given->output, given->draw_path) == 0 &&
             !g_str_has_suffix(given->output, "/"),
         "-o and --draw name the same file; if it is a folder, end it in /"},
        {given->list.is_null_separated && !given->list.path, "--null needs --files-from"},
        {stdin_uses > 1, "standard input (-) can be read only once"},
    };
    cli_enforce(rules, G_N_ELEMENTS(rules));
}

void settings_parse(int argc, char **argv, settings *out)
{
    *out = (settings){
        .decoding = CLML_PICTURE_OPTIONS_INIT,
        .reading = CLML_FEATURE_READ_OPTIONS_INIT,
        .extraction = CLML_SIFT_OPTIONS_INIT,
        .matching = CLML_MATCH_OPTIONS_INIT,
        .fitting = CLML_HOMOGRAPHY_OPTIONS_INIT,
    };
    typed_options typed = {0};
    read_arguments(argc, argv, out, &typed);
    read_extraction(&typed, &out->extraction);
    read_matching(&typed, out);
    read_files(&typed, out);
    check_combination(&typed, out);
    for (size_t i = 0; i < TYPED_COUNT; i++) {
        g_free(typed.values[i]);
    }
}

void settings_clear(settings *given)
{
    cli_options_clear(&given->common);
    char *texts[] = {given->list.path,      given->list.encoding, given->mask_path,
                     given->keypoints_path, given->pairs_path,    given->output,
                     given->draw_path};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_free(texts[i]);
    }
}
