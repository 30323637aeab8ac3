#include "sift/options.h"

#include <clml/search.h>

#include "common/commands.h"
#include "common/mpi_job.h"
#include "common/path.h"

static const char SUMMARY[] =
    "Finds and matches SIFT features, the same as OpenCV's. '-' is standard input.\n"
    "\n"
    "Commands:\n"
    "  extract IMAGE...   Write the features of images, or of folders of them\n"
    "  match A B          Match two images or feature files\n"
    "  match FOLDER       Match all pairs, and write COLMAP's match list\n"
    "  search QUERY DIR   List the pictures that show the same object or scene\n"
    "  convert FILE...    Write feature files in another format";

static const char EXAMPLES[] =
    "Examples:\n"
    "  sift extract photo.jpg -o photo.npz --draw keypoints.jpg\n"
    "  sift match a.jpg b.jpg --homography --json --draw matches.jpg\n"
    "  sift match left.jpg right.jpg --fundamental --threshold 1\n"
    "  sift extract photos/ --format colmap -o features/\n"
    "  sift match features/ --cross-check --sequential 10 -o matches.txt\n"
    "  sift search poster.jpg photos/\n"
    "  sift convert photo.key -o photo.npz\n"
    "\n"
    "'sift COMMAND --help' lists a command's options. See 'man sift' for more.";

/* In the order of the enum. */
static const command_form FORMS[COMMAND_COUNT] = {
    {"extract", "IMAGE...", ANY_OPERANDS},
    {"match", "A B | FOLDER | FILE...", ANY_OPERANDS},
    {"search", "QUERY FOLDER...", ANY_OPERANDS},
    {"convert", "FILE...", ANY_OPERANDS},
};

enum {
    EXTRACT = 1 << COMMAND_EXTRACT,
    MATCH = 1 << COMMAND_MATCH,
    SEARCH = 1 << COMMAND_SEARCH,
    CONVERT = 1 << COMMAND_CONVERT,
    IMAGES = EXTRACT | MATCH | SEARCH,
    WRITE = EXTRACT | CONVERT,
    LISTS = WRITE | MATCH,
    ALL = IMAGES | CONVERT,
};

static const command_option OPTIONS[] = {
    TEXT(WRITE, "output", 'o', output, "PATH", "Write to a file or a folder"),
    TEXT(MATCH, "output", 'o', output, "FILE", "Write to FILE instead of standard output"),
    TEXT(WRITE, "format", 0, format, "NAME", "tsv, lowe, colmap, vlfeat or npz"),
    TEXT(MATCH, "format", 0, format, "NAME", "tsv or colmap (tsv for two files)"),
    TEXT(EXTRACT, "draw", 0, draw, "PATH", "Also draw the keypoints, to a file or a folder"),
    TEXT(MATCH, "draw", 0, draw, "FILE", "Also draw the matches"),

    TEXT(MATCH, "ratio", 0, ratio, "R", "The ratio test's limit; 1 turns it off (0.8)"),
    SWITCH(MATCH, "cross-check", cross_check, "Keep only mutual matches"),
    SWITCH(MATCH, "homography", homography, "Fit a homography from A to B, for a flat scene"),
    SWITCH(MATCH, "fundamental", fundamental, "Fit a fundamental matrix, for a scene with depth"),
    TEXT(MATCH, "threshold", 0, threshold, "PIXELS", "An inlier's largest error (3)"),
    TEXT(MATCH, "seed", 0, seed, "N", "The random seed for RANSAC (1)"),
    TEXT(MATCH, "pairs", 0, pairs, "FILE", "Match only the pairs named in FILE"),
    TEXT(MATCH, "sequential", 0, sequential, "N", "Match each input with the next N"),

    TEXT(SEARCH, "min-inliers", 0, min_inliers, "N", "Leave out pictures with fewer inliers (10)"),

    TEXT(IMAGES, "max-keypoints", 0, max_keypoints, "N", "Keep the N strongest keypoints"),
    TEXT(IMAGES, "max-image-size", 0, max_image_size, "N",
         "First shrink images to at most N pixels a side"),
    TEXT(IMAGES, "contrast-threshold", 0, contrast, "C", "Drop keypoints of lower contrast (0.04)"),
    TEXT(IMAGES, "edge-threshold", 0, edge, "E", "Higher keeps more keypoints on edges (10)"),
    TEXT(IMAGES, "sigma", 0, sigma, "S", "The blur of each octave's first layer (1.6)"),
    TEXT(IMAGES, "layers", 0, layers, "N", "Layers in an octave (3)"),
    TEXT(ALL, "doubling", 0, doubling, "HOW",
         "opencv, precise or none: how to upscale first (opencv)"),
    SWITCH(IMAGES, "upright", upright, "Give every keypoint the angle 0"),
    SWITCH(IMAGES, "root", root, "Make RootSIFT descriptors"),
    TEXT(EXTRACT | MATCH, "mask", 0, mask, "IMAGE", "Drop keypoints where IMAGE is black"),
    TEXT(SEARCH, "mask", 0, mask, "IMAGE", "Ignore the query where IMAGE is black"),
    TEXT(EXTRACT, "keypoints", 0, keypoints, "FILE",
         "Describe these keypoints instead of detecting"),

    TEXT(ALL, "input-format", 0, input_format, "NAME", "The format of feature files (detected)"),
    TEXT(LISTS, "files-from", 0, list.path, "LIST", "Also read the inputs named in LIST"),
    OPTION(G_OPTION_ARG_NONE, LISTS, "null", '0', list.is_null_separated, NULL,
           "NUL bytes separate the names in LIST"),
    TEXT(ALL, "encoding", 0, list.encoding, "NAME", "The encoding of the text files read"),
    TEXT(ALL, "max-bytes", 0, max_bytes, "SIZE", "The most that a feature file may unpack to (1G)"),
    SWITCH(IMAGES, "ignore-orientation", ignore_orientation, "Do not apply EXIF orientation"),
    TEXT(IMAGES, "max-pixels", 0, max_pixels, "N", "Refuse larger pictures (268435456)"),
    TEXT(ALL, "threads", 0, threads, "N", "Work on at most N threads, files or pairs at once"),
    SWITCH(WRITE, "mpi", mpi, MPI_JOB_HELP),
};

static const command_set TOOL = {
    "sift", SUMMARY, EXAMPLES, FORMS, COMMAND_COUNT, OPTIONS, G_N_ELEMENTS(OPTIONS)};

/* Each in the order of its enum. */
static const char *const FORMATS[] = {"auto", "tsv", "lowe", "colmap", "vlfeat", "npz", NULL};
static const char *const DOUBLINGS[] = {"opencv", "precise", "none", NULL};

static const double MIN_RATIO = 1e-6;

enum {
    MAX_THREADS = 256,
    MAX_LAYERS = 16,
};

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

static void read_values(const typed_options *typed, settings *out)
{
    out->matching.ratio = cli_real("--ratio", typed->ratio, out->matching.ratio);
    out->matching.cross_check = typed->cross_check;
    out->homography.threshold =
        cli_real("--threshold", typed->threshold, out->homography.threshold);
    out->homography.seed = cli_integer("--seed", typed->seed, 0, UINT64_MAX, out->homography.seed);
    out->fundamental.threshold =
        cli_real("--threshold", typed->threshold, out->fundamental.threshold);
    out->fundamental.seed = out->homography.seed;
    out->sequential = cli_integer("--sequential", typed->sequential, 1, INT32_MAX, 0);
    const size_t least = ((clml_search_options)CLML_SEARCH_OPTIONS_INIT).min_inliers;
    out->min_inliers = cli_integer("--min-inliers", typed->min_inliers, least, INT32_MAX, least);
    out->format = (clml_feature_format)cli_choice("--format", typed->format, FORMATS);
    out->reading.format =
        (clml_feature_format)cli_choice("--input-format", typed->input_format, FORMATS);
    out->reading.doubling = out->extraction.doubling;
    out->reading.encoding = typed->list.encoding;
    if (typed->max_bytes) {
        out->reading.max_bytes = cli_size("--max-bytes", typed->max_bytes);
    }
    out->decoding.ignore_orientation = typed->ignore_orientation;
    out->decoding.max_pixels =
        cli_integer("--max-pixels", typed->max_pixels, 1, INT64_MAX, out->decoding.max_pixels);
    out->common.thread_limit = cli_integer("--threads", typed->threads, 1, MAX_THREADS, 0);
}

static void check_combination(const typed_options *typed, const settings *given)
{
    const clml_sift_options *extraction = &given->extraction;
    const int stdin_uses = g_strv_contains((const char *const *)given->operands, "-") +
                           path_is_standard(typed->list.path) + path_is_standard(typed->pairs) +
                           path_is_standard(typed->mask) + path_is_standard(typed->keypoints);
    const cli_rule rules[] = {
        {extraction->contrast_threshold < 0, "--contrast-threshold must be at least 0"},
        {extraction->edge_threshold <= 0, "--edge-threshold must be above 0"},
        {extraction->sigma <= 0, "--sigma must be above 0"},
        {given->matching.ratio < MIN_RATIO || given->matching.ratio > 1,
         "--ratio must be from 0.000001 to 1"},
        {given->homography.threshold <= 0, "--threshold must be above 0"},
        {typed->keypoints && (typed->mask || extraction->max_keypoints),
         "--keypoints describes them all, so it takes neither --mask nor --max-keypoints"},
        {(typed->threshold || typed->seed) && !typed->homography && !typed->fundamental,
         "--threshold and --seed need --homography or --fundamental"},
        {typed->homography && typed->fundamental,
         "choose either --homography, for a flat scene, or --fundamental"},
        {typed->pairs && given->sequential, "choose either --pairs or --sequential"},
        {path_is_standard(typed->draw) &&
             (!typed->output || path_is_standard(typed->output) || given->common.json),
         "--draw - takes standard output, so it needs -o FILE and no --json"},
        {typed->output && g_strcmp0(typed->output, typed->draw) == 0 &&
             !g_str_has_suffix(typed->output, "/"),
         "-o and --draw name the same file; if it is a folder, end it in /"},
        {typed->list.is_null_separated && !typed->list.path, "--null needs --files-from"},
        {typed->mpi && path_is_standard(typed->mask),
         "with --mpi every rank reads the mask, so it must be a file"},
        {stdin_uses > 1, "standard input (-) can be read only once"},
    };
    cli_enforce(rules, G_N_ELEMENTS(rules));
}

void options_parse(int argc, char **argv, settings *out)
{
    *out = (settings){
        .decoding = CLML_PICTURE_OPTIONS_INIT,
        .reading = CLML_FEATURE_READ_OPTIONS_INIT,
        .extraction = CLML_SIFT_OPTIONS_INIT,
        .matching = CLML_MATCH_OPTIONS_INIT,
        .homography = CLML_HOMOGRAPHY_OPTIONS_INIT,
        .fundamental = CLML_FUNDAMENTAL_OPTIONS_INIT,
    };
    out->command = (command)commands_parse(&TOOL, argc, argv, &out->typed, &out->common);
    out->operands = out->common.operands + 1;
    mpi_job_start(out->typed.mpi);
    cli_output("-o", &out->typed.output);
    cli_output("--draw", &out->typed.draw);
    read_extraction(&out->typed, &out->extraction);
    read_values(&out->typed, out);
    check_combination(&out->typed, out);
}
