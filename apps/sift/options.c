#include "sift/options.h"

#include "common/commands.h"
#include "common/ranks.h"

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
    "'sift COMMAND --help' lists a command's options. See 'man sift' for more.";

/* In the order of the enum. */
static const command_form FORMS[COMMAND_COUNT] = {
    {"extract", "IMAGE...", ANY_OPERANDS},
    {"match", "A B | FOLDER | FILE...", ANY_OPERANDS},
    {"convert", "FILE...", ANY_OPERANDS},
};

enum {
    EXTRACT = 1 << COMMAND_EXTRACT,
    MATCH = 1 << COMMAND_MATCH,
    CONVERT = 1 << COMMAND_CONVERT,
    SEE = EXTRACT | MATCH,
    WRITE = EXTRACT | CONVERT,
    ALL = SEE | CONVERT,
};

static const command_option OPTIONS[] = {
    TEXT(WRITE, "output", 'o', output, "PATH", "Write to a file or a folder"),
    TEXT(MATCH, "output", 'o', output, "FILE", "Write to FILE instead of standard output"),
    TEXT(WRITE, "format", 0, format, "NAME", "tsv, lowe, colmap, vlfeat or npz"),
    TEXT(MATCH, "format", 0, format, "NAME", "tsv or colmap (tsv for two files)"),
    TEXT(EXTRACT, "draw", 0, draw, "PATH", "Also draw the keypoints, to a file or a folder"),
    TEXT(MATCH, "draw", 0, draw, "FILE", "Also draw the matches"),

    TEXT(MATCH, "ratio", 0, ratio, "R", "Nearest to second nearest, at most (0.8)"),
    SWITCH(MATCH, "cross-check", cross_check, "Keep only mutual matches"),
    SWITCH(MATCH, "homography", homography, "Fit a homography from A to B"),
    TEXT(MATCH, "threshold", 0, threshold, "PIXELS", "An inlier's largest error (3)"),
    TEXT(MATCH, "seed", 0, seed, "N", "The seed of the homography's samples (1)"),
    TEXT(MATCH, "pairs", 0, pairs, "FILE", "Match only the pairs named in FILE"),
    TEXT(MATCH, "sequential", 0, sequential, "N", "Match each input with the next N"),

    TEXT(SEE, "max-keypoints", 0, max_keypoints, "N", "Keep the N strongest"),
    TEXT(SEE, "max-image-size", 0, max_image_size, "N", "Shrink a longer side to N"),
    TEXT(SEE, "contrast-threshold", 0, contrast, "C", "Drop fainter features (0.04)"),
    TEXT(SEE, "edge-threshold", 0, edge, "E", "Higher keeps more on edges (10)"),
    TEXT(SEE, "sigma", 0, sigma, "S", "The blur of each octave's base (1.6)"),
    TEXT(SEE, "layers", 0, layers, "N", "Layers in an octave (3)"),
    TEXT(ALL, "doubling", 0, doubling, "HOW", "opencv, precise or none (opencv)"),
    SWITCH(SEE, "upright", upright, "Give every keypoint the angle 0"),
    SWITCH(SEE, "root", root, "Make RootSIFT descriptors"),
    TEXT(SEE, "mask", 0, mask, "IMAGE", "Drop keypoints where IMAGE is black"),
    TEXT(EXTRACT, "keypoints", 0, keypoints, "FILE", "Describe these keypoints instead"),

    TEXT(ALL, "input-format", 0, input_format, "NAME", "Of feature files (inferred)"),
    TEXT(ALL, "files-from", 0, list.path, "LIST", "Also read the inputs named in LIST"),
    OPTION(G_OPTION_ARG_NONE, ALL, "null", '0', list.is_null_separated, NULL,
           "NUL bytes separate the names in LIST"),
    TEXT(ALL, "encoding", 0, list.encoding, "NAME", "The encoding of the text files read"),
    TEXT(ALL, "max-bytes", 0, max_bytes, "SIZE", "The most that a feature file may unpack to (1G)"),
    SWITCH(SEE, "ignore-orientation", ignore_orientation, "Do not apply EXIF orientation"),
    TEXT(SEE, "max-pixels", 0, max_pixels, "N", "Refuse larger pictures (268435456)"),
    TEXT(ALL, "threads", 0, threads, "N", "Files in work at once"),
    SWITCH(WRITE, "mpi", mpi, RANKS_HELP),
};

static const command_set TOOL = {
    "sift", SUMMARY, EXAMPLES, FORMS, COMMAND_COUNT, OPTIONS, G_N_ELEMENTS(OPTIONS)};

command options_parse(int argc, char **argv, typed_options *out, cli_options *common)
{
    *out = (typed_options){0};
    return (command)commands_parse(&TOOL, argc, argv, out, common);
}

void options_clear(typed_options *typed)
{
    commands_clear(&TOOL, typed);
}
