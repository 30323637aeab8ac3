#include "sift/settings.h"

#include "common/ranks.h"
#include "common/stream.h"

/* Each in the order of its enum. */
static const char *const FORMATS[] = {"auto", "tsv", "lowe", "colmap", "vlfeat", "npz", NULL};
static const char *const DOUBLINGS[] = {"opencv", "precise", "none", NULL};

static const double MIN_RATIO = 1e-6;

enum {
    MAX_THREADS = 256,
    MAX_LAYERS = 16,
};

static void read_arguments(int argc, char **argv, settings *out)
{
    typed_options *typed = &out->typed;
    out->command = options_parse(argc, argv, &out->typed, &out->common);
    ranks_start(typed->mpi);
    out->operands = out->common.operands + 1;
    out->list = typed->list;
    out->mask_path = typed->mask;
    out->keypoints_path = typed->keypoints;
    out->wants_homography = typed->homography;
    out->pairs_path = typed->pairs;
    cli_output("-o", &typed->output);
    cli_output("--draw", &typed->draw);
    out->output = typed->output;
    out->draw_path = typed->draw;
}

static void read_extraction(const typed_options *typed, clml_sift_options *out)
{
    out->max_keypoints = cli_integer("--max-keypoints", typed->max_keypoints, 0, INT32_MAX, 0);
    out->max_image_size = cli_integer("--max-image-size", typed->max_image_size, 0, INT32_MAX, 0);
    out->contrast_threshold =
        cli_real("--contrast-threshold", typed->contrast, out->contrast_threshold);
    out->edge_threshold = cli_real("--edge-threshold", typed->edge, out->edge_threshold);
    out->sigma = cli_real("--sigma", typed->sigma, out->sigma);
    out->layers = cli_integer("--layers", typed->layers, 1, MAX_LAYERS, out->layers);
    out->doubling = (clml_sift_doubling)cli_choice("--doubling", typed->doubling, DOUBLINGS);
    out->upright = typed->upright;
    out->root = typed->root;
}

static void read_matching(const typed_options *typed, settings *out)
{
    out->matching.ratio = cli_real("--ratio", typed->ratio, out->matching.ratio);
    out->matching.cross_check = typed->cross_check;
    out->fitting.threshold = cli_real("--threshold", typed->threshold, out->fitting.threshold);
    out->fitting.seed = cli_integer("--seed", typed->seed, 0, UINT64_MAX, out->fitting.seed);
    out->sequential = cli_integer("--sequential", typed->sequential, 1, INT32_MAX, 0);
}

static void read_files(const typed_options *typed, settings *out)
{
    out->format = (clml_feature_format)cli_choice("--format", typed->format, FORMATS);
    out->reading.format =
        (clml_feature_format)cli_choice("--input-format", typed->input_format, FORMATS);
    out->reading.doubling = out->extraction.doubling;
    out->reading.encoding = out->list.encoding;
    if (typed->max_bytes) {
        out->reading.max_bytes = stream_max_bytes(typed->max_bytes);
    }
    out->decoding.ignore_orientation = typed->ignore_orientation;
    out->decoding.max_pixels =
        cli_integer("--max-pixels", typed->max_pixels, 1, INT64_MAX, out->decoding.max_pixels);
    out->thread_count = cli_integer("--threads", typed->threads, 1, MAX_THREADS, 0);
}

static bool is_standard(const char *path)
{
    return path && stream_is_standard(path);
}

static void check_combination(const typed_options *typed, const settings *given)
{
    const clml_sift_options *extraction = &given->extraction;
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
        {given->keypoints_path && (given->mask_path || extraction->max_keypoints),
         "--keypoints describes them all, so it takes neither --mask nor --max-keypoints"},
        {(typed->threshold || typed->seed) && !given->wants_homography,
         "--threshold and --seed need --homography"},
        {given->pairs_path && given->sequential, "choose either --pairs or --sequential"},
        {is_standard(given->draw_path) &&
             (!given->output || is_standard(given->output) || given->common.json),
         "--draw - takes standard output, so it needs -o FILE and no --json"},
        {given->output && g_strcmp0(given->output, given->draw_path) == 0 &&
             !g_str_has_suffix(given->output, "/"),
         "-o and --draw name the same file; if it is a folder, end it in /"},
        {given->list.is_null_separated && !given->list.path, "--null needs --files-from"},
        {typed->mpi && is_standard(given->mask_path),
         "with --mpi every rank reads the mask, so it must be a file"},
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
    read_arguments(argc, argv, out);
    read_extraction(&out->typed, &out->extraction);
    read_matching(&out->typed, out);
    read_files(&out->typed, out);
    check_combination(&out->typed, out);
}

void settings_clear(settings *given)
{
    options_clear(&given->typed);
    cli_options_clear(&given->common);
}
