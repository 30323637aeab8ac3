#include "imfilter/options.h"

#include <string.h>

#include "common/commands.h"
#include "common/extension.h"
#include "common/path.h"

static const char SUMMARY[] =
    "Filters and compares pictures and .npy arrays, as OpenCV does. '-' is standard input or "
    "output.\n"
    "\n"
    "Commands:\n"
    "  gaussian IN...            Blur with a Gaussian\n"
    "  box IN...                 Blur with the mean of a rectangle\n"
    "  median IN...              Remove specks\n"
    "  bilateral IN...           Smooth, and keep the edges\n"
    "  erode IN...               Shrink bright regions\n"
    "  dilate IN...              Grow bright regions\n"
    "  convolve IN...            Apply the weights of --kernel\n"
    "  template IMAGE TEMPLATE   Print where the template fits best: x y score\n"
    "  stereo LEFT RIGHT         Write the disparities of a rectified pair\n"
    "  motion BEFORE AFTER       Write how far each block has moved";

static const char EXAMPLES[] =
    "Examples:\n"
    "  imfilter gaussian photo.jpg -o soft.jpg --sigma 2\n"
    "  imfilter box heights.npy -o means.npy --size 9x3\n"
    "  imfilter median scans/ -o clean/ --size 5\n"
    "  imfilter bilateral photo.jpg -o smooth.jpg --sigma 3 --sigma-color 30\n"
    "  imfilter erode mask.png -o thin.png --size 5 --shape ellipse\n"
    "  imfilter dilate mask.png -o thick.png --iterations 2\n"
    "  imfilter convolve photo.jpg -o edges.npy --kernel sobel.txt --type float32\n"
    "  imfilter template screen.png button.png\n"
    "  imfilter stereo left.png right.png -o depth.png --disparities 128\n"
    "  imfilter motion frame1.png frame2.png -o shifts.npy\n"
    "\n"
    "'imfilter COMMAND --help' lists a command's options. See 'man imfilter' for more.";

static const char FILTER_USAGE[] = "IN... -o OUT";

/* In the order of the enum. */
static const command_form FORMS[COMMAND_COUNT] = {
    {"gaussian", FILTER_USAGE, ANY_OPERANDS},
    {"box", FILTER_USAGE, ANY_OPERANDS},
    {"median", FILTER_USAGE, ANY_OPERANDS},
    {"bilateral", FILTER_USAGE, ANY_OPERANDS},
    {"erode", FILTER_USAGE, ANY_OPERANDS},
    {"dilate", FILTER_USAGE, ANY_OPERANDS},
    {"convolve", "IN... -o OUT --kernel FILE", ANY_OPERANDS},
    {"template", "IMAGE TEMPLATE", 2},
    {"stereo", "LEFT RIGHT -o OUT", 2},
    {"motion", "BEFORE AFTER -o OUT", 2},
};

enum {
    GAUSSIAN = 1 << COMMAND_GAUSSIAN,
    BOX = 1 << COMMAND_BOX,
    MEDIAN = 1 << COMMAND_MEDIAN,
    BILATERAL = 1 << COMMAND_BILATERAL,
    MORPHOLOGY = 1 << COMMAND_ERODE | 1 << COMMAND_DILATE,
    CONVOLVE = 1 << COMMAND_CONVOLVE,
    TEMPLATE = 1 << COMMAND_TEMPLATE,
    STEREO = 1 << COMMAND_STEREO,
    MOTION = 1 << COMMAND_MOTION,
    FILTERS = TEMPLATE - 1,
    ALL = (1 << COMMAND_COUNT) - 1,
};

static const command_option OPTIONS[] = {
    TEXT(FILTERS, "output", 'o', output, "PATH", "Write to a picture, a .npy file or a folder"),
    TEXT(STEREO | MOTION, "output", 'o', output, "FILE", "Write to a picture or a .npy file"),
    TEXT(TEMPLATE, "output", 'o', output, "FILE", "Also write all scores, as a picture or .npy"),

    TEXT(GAUSSIAN, "size", 0, size, "N|WxH", "The window's odd sides (from the sigma)"),
    TEXT(BOX | MORPHOLOGY, "size", 0, size, "N|WxH", "The window's sides (3)"),
    TEXT(MEDIAN, "size", 0, size, "N", "The window's odd side (3)"),
    TEXT(BILATERAL, "size", 0, size, "N", "The window's diameter (from the sigma)"),
    TEXT(STEREO, "size", 0, size, "N", "The blocks' odd side (21)"),
    TEXT(MOTION, "size", 0, size, "N", "The blocks' side (16)"),
    TEXT(GAUSSIAN, "sigma", 0, sigma, "S", "The blur in pixels (from the size, or 1)"),
    TEXT(BILATERAL, "sigma", 0, sigma, "S", "The blur in pixels (3)"),
    TEXT(BILATERAL, "sigma-color", 0, sigma_color, "S", "Smooth differences up to about S (30)"),
    TEXT(MORPHOLOGY, "shape", 0, shape, "NAME", "rectangle, cross or ellipse (rectangle)"),
    TEXT(MORPHOLOGY, "kernel", 0, kernel, "FILE", "Use the cells that are not 0 in FILE"),
    TEXT(MORPHOLOGY, "iterations", 0, iterations, "N", "Apply it N times (1)"),
    TEXT(CONVOLVE, "kernel", 0, kernel, "FILE", "The weights: rows of numbers, or .npy"),
    SWITCH(CONVOLVE, "normalize", normalize, "Divide the weights by their sum"),
    SWITCH(CONVOLVE, "flip", flip, "Mirror the weights, for a true convolution"),
    TEXT(CONVOLVE, "delta", 0, delta, "D", "Add D to each result (0)"),
    TEXT(FILTERS & ~MEDIAN, "border", 0, border, "HOW",
         "constant, replicate, reflect, wrap or reflect-101: what lies outside"),
    TEXT(FILTERS, "alpha", 0, alpha, "HOW", "filter, keep or premultiply: what to do with alpha"),
    TEXT(FILTERS, "type", 0, type, "NAME",
         "uint8, uint16, int16, float32 or float64: convert to it first"),
    TEXT(TEMPLATE, "type", 0, type, "NAME", "uint8 or float32: convert to it first"),

    TEXT(TEMPLATE, "method", 0, method, "NAME",
         "sqdiff, sqdiff-normed, ccorr, ccorr-normed, ccoeff or ccoeff-normed (the last)"),
    TEXT(STEREO, "disparities", 0, disparities, "N", "How many to try, a multiple of 16 (64)"),
    TEXT(STEREO, "min-disparity", 0, min_disparity, "N", "The first to try (0)"),
    TEXT(STEREO, "uniqueness", 0, uniqueness, "N", "The best must lead by N percent (15)"),
    TEXT(STEREO, "texture", 0, texture, "N", "Reject blocks with less gradient (10)"),
    SWITCH(STEREO, "float", as_float, "Write pixels and NaN to .npy, not OpenCV's sixteenths"),
    TEXT(MOTION, "range", 0, range, "N", "Try shifts of up to N pixels (16)"),

    TEXT(ALL, "format", 0, format, "NAME",
         "png, jpeg, webp, tiff, heic, avif or npy: for a folder or a pipe (the input's)"),
    TEXT(ALL, "quality", 0, quality, "N", "The quality of a lossy format, from 1 to 100 (95)"),
    TEXT(ALL & ~MOTION, "levels", 0, levels, "LOW,HIGH",
         "Show LOW as black and HIGH as white, or 'auto'"),
    SWITCH(FILTERS | TEMPLATE, "grey", grey, "Read pictures as 8-bit grey"),
    TEXT(FILTERS, "files-from", 0, list.path, "LIST", "Also read the inputs named in LIST"),
    OPTION(G_OPTION_ARG_NONE, FILTERS, "null", '0', list.is_null_separated, NULL,
           "NUL bytes separate the names in LIST"),
    TEXT(FILTERS, "encoding", 0, list.encoding, "NAME", "The encoding of LIST"),
    SWITCH(ALL, "ignore-orientation", ignore_orientation, "Do not apply EXIF orientation"),
    TEXT(ALL, "max-pixels", 0, max_pixels, "N", "Refuse larger pictures (268435456)"),
    TEXT(ALL, "max-bytes", 0, max_bytes, "SIZE", "The most that an input may unpack to (4G)"),
    TEXT(ALL, "threads", 0, threads, "N", "Work on at most N threads, and N files at once"),
};

static const command_set TOOL = {
    "imfilter", SUMMARY, EXAMPLES, FORMS, COMMAND_COUNT, OPTIONS, G_N_ELEMENTS(OPTIONS)};

/* Each in the order of its enum. */
static const char *const FORMATS[] = {"auto", "png",  "jpeg", "webp", "tiff",
                                      "heic", "avif", "npy",  NULL};
static const char *const ALPHAS[] = {"auto", "filter", "keep", "premultiply", NULL};
static const char *const SHAPES[] = {"rectangle", "cross", "ellipse", NULL};
static const char *const BORDERS[] = {"constant", "replicate",   "reflect",
                                      "wrap",     "reflect-101", NULL};
static const char *const METHODS[] = {"sqdiff", "sqdiff-normed", "ccorr", "ccorr-normed",
                                      "ccoeff", "ccoeff-normed", NULL};

static const double MIN_SIGMA = 1e-6;
static const double BILATERAL_SIGMA = 3;
static const double BILATERAL_SIGMA_COLOR = 30;

/* The limits of stereo and motion are those of clml/block_match.h. */
enum {
    DEFAULT_SIDE = 3,
    MAX_THREADS = 256,
    MAX_QUALITY = 100,
    MIN_STEREO_BLOCK = 5,
    MAX_STEREO_BLOCK = 255,
    DISPARITY_STEP = 16,
    MAX_DISPARITY = 2047,
    MAX_UNIQUENESS = 10000,
    MAX_MOTION_BLOCK = 256,
    MAX_MOTION_RANGE = 255,
};

static void read_size(const char *text, size_t least, size_t most, size_t fallback, settings *out)
{
    g_auto(GStrv) sides = g_strsplit_set(text ? text : "", "xX", 2);
    out->width = cli_integer("--size", sides[0] ? sides[0] : text, least, most, fallback);
    out->height = cli_integer("--size", sides[0] ? sides[1] : NULL, least, most, out->width);
}

static levels read_levels(const char *text)
{
    if (!text || strcmp(text, "auto") == 0) {
        return (levels){.is_set = text != NULL};
    }
    g_auto(GStrv) ends = g_strsplit(text, ",", -1);
    if (g_strv_length(ends) == 2) {
        const levels read = {true, cli_real("--levels", ends[0], 0),
                             cli_real("--levels", ends[1], 0)};
        if (read.black != read.white) {
            return read;
        }
    }
    cli_refuse("--levels takes two different numbers, such as 0,1, or auto; not '%s'", text);
}

static clml_dtype read_type(const char *text)
{
    static const char *const NAMES[] = {"uint8", "uint16", "int16", "float32", "float64", NULL};
    static const clml_dtype TYPES[] = {CLML_DTYPE_UINT8, CLML_DTYPE_UINT16, CLML_DTYPE_INT16,
                                       CLML_DTYPE_FLOAT32, CLML_DTYPE_FLOAT64};
    return text ? TYPES[cli_choice("--type", text, NAMES)] : CLML_DTYPE_DEFAULT;
}

static void read_files(const typed_options *typed, settings *out)
{
    const bool is_grey = typed->grey || out->command >= COMMAND_STEREO;
    out->levels = read_levels(typed->levels);
    out->reading.flags =
        CLML_TENSOR_FILE_PICTURES | (is_grey ? CLML_TENSOR_FILE_GRAY8 : 0) |
        (out->command == COMMAND_TEMPLATE || typed->levels ? CLML_TENSOR_FILE_NO_ALPHA : 0) |
        (typed->ignore_orientation ? CLML_TENSOR_FILE_IGNORE_ORIENTATION : 0);
    out->reading.max_bytes = cli_size("--max-bytes", typed->max_bytes);
    out->reading.max_pixels =
        cli_integer("--max-pixels", typed->max_pixels, 1, INT64_MAX, out->reading.max_pixels);
    out->dtype = read_type(typed->type);
    out->format = g_strcmp0(typed->format, "jpg") == 0
                      ? FORMAT_JPEG
                      : (file_format)cli_choice("--format", typed->format, FORMATS);
    out->quality = cli_integer("--quality", typed->quality, 1, MAX_QUALITY, 0);
    out->common.thread_limit = cli_integer("--threads", typed->threads, 1, MAX_THREADS, 0);
    const bool is_array =
        out->format == FORMAT_NPY ||
        (typed->output && extension_is_one_of(typed->output, (const char *[]){".npy", NULL}));
    const cli_rule rules[] = {
        {typed->levels && is_array, "--levels is for pictures; a .npy file keeps the values"},
        {out->command == COMMAND_TEMPLATE && out->dtype && out->dtype != CLML_DTYPE_UINT8 &&
             out->dtype != CLML_DTYPE_FLOAT32,
         "this command's --type is uint8 or float32"},
    };
    cli_enforce(rules, G_N_ELEMENTS(rules));
}

static void read_filter(const typed_options *typed, settings *out)
{
    const int bit = 1 << out->command;
    read_size(typed->size, 1, bit == MEDIAN ? CLML_MAX_MEDIAN_SIDE : CLML_MAX_FILTER_SIDE,
              bit & (GAUSSIAN | BILATERAL) ? 0 : DEFAULT_SIDE, out);
    out->sigma =
        cli_real("--sigma", typed->sigma, bit == BILATERAL ? BILATERAL_SIGMA : !typed->size);
    out->sigma_color = cli_real("--sigma-color", typed->sigma_color, BILATERAL_SIGMA_COLOR);
    out->alpha = (alpha_mode)cli_choice("--alpha", typed->alpha, ALPHAS);
    out->filter.delta = cli_real("--delta", typed->delta, 0);
    out->morphology.shape = (clml_element_shape)cli_choice("--shape", typed->shape, SHAPES);
    out->morphology.iterations =
        cli_integer("--iterations", typed->iterations, 0, CLML_MAX_FILTER_ITERATIONS, 1);
    if (typed->border) {
        out->filter.border = (clml_border)cli_choice("--border", typed->border, BORDERS);
        out->morphology.border = out->filter.border;
        out->morphology.has_border_value = true;
    }
    const cli_rule rules[] = {
        {typed->size && bit & (GAUSSIAN | MEDIAN) && out->width * out->height % 2 == 0,
         "--size must be odd, so that the window has a centre"},
        {bit & (MEDIAN | BILATERAL) && out->width != out->height,
         "this filter's --size is one number"},
        {typed->sigma && out->sigma < MIN_SIGMA, "--sigma must be above 0"},
        {out->sigma_color < MIN_SIGMA, "--sigma-color must be above 0"},
        {bit == CONVOLVE && !typed->kernel, "give the weights with --kernel FILE"},
        {typed->kernel && (typed->size || typed->shape),
         "--kernel takes neither --size nor --shape"},
        {out->alpha == ALPHA_PREMULTIPLY && !(bit & (GAUSSIAN | BOX | CONVOLVE)),
         "--alpha premultiply is for gaussian, box and convolve"},
        {typed->list.is_null_separated && !typed->list.path, "--null needs --files-from"},
    };
    cli_enforce(rules, G_N_ELEMENTS(rules));
}

static void read_stereo(const typed_options *typed, clml_stereo_options *out)
{
    const double first =
        cli_real_within("--min-disparity", typed->min_disparity, -MAX_DISPARITY, MAX_DISPARITY, 0);
    out->min_disparity = (int32_t)first;
    out->disparities = cli_integer("--disparities", typed->disparities, DISPARITY_STEP,
                                   MAX_DISPARITY + MAX_DISPARITY, out->disparities);
    out->block_size =
        cli_integer("--size", typed->size, MIN_STEREO_BLOCK, MAX_STEREO_BLOCK, out->block_size);
    out->uniqueness_ratio =
        cli_integer("--uniqueness", typed->uniqueness, 0, MAX_UNIQUENESS, out->uniqueness_ratio);
    out->texture_threshold =
        cli_integer("--texture", typed->texture, 0, INT32_MAX, out->texture_threshold);
    const cli_rule rules[] = {
        {first != out->min_disparity, "--min-disparity takes a whole number"},
        {out->disparities % DISPARITY_STEP != 0, "--disparities must be a multiple of 16"},
        {first + out->disparities > MAX_DISPARITY + 1, "the last disparity must be at most 2047"},
        {out->block_size % 2 == 0, "--size must be odd, so that a block has a centre"},
    };
    cli_enforce(rules, G_N_ELEMENTS(rules));
}

static void check_streams(const typed_options *typed, const settings *given)
{
    const bool is_template = given->command == COMMAND_TEMPLATE;
    const size_t stdin_uses = path_count_standard(cli_names(given->operands)) +
                              path_is_standard(typed->list.path) + path_is_standard(typed->kernel);
    const cli_rule rules[] = {
        {!typed->output && !is_template, "say where to write, with -o; '-o -' is standard output"},
        {path_is_standard(typed->output) && (is_template || given->common.json),
         "-o - would mix the file with the printed result; give -o a file"},
        {stdin_uses > 1, "standard input (-) can be read only once"},
    };
    cli_enforce(rules, G_N_ELEMENTS(rules));
}

void options_parse(int argc, char **argv, settings *out)
{
    *out = (settings){
        .reading = CLML_TENSOR_FILE_OPTIONS_INIT,
        .filter = CLML_FILTER_OPTIONS_INIT,
        .morphology = CLML_MORPHOLOGY_OPTIONS_INIT,
        .method = CLML_TEMPLATE_CCOEFF_NORMED,
        .stereo = CLML_STEREO_OPTIONS_INIT,
        .motion = CLML_MOTION_OPTIONS_INIT,
    };
    const typed_options *typed = &out->typed;
    out->command = (command)commands_parse(&TOOL, argc, argv, &out->typed, &out->common);
    out->operands = out->common.operands + 1;
    cli_output("-o", &out->typed.output);
    read_files(typed, out);
    if (out->command < COMMAND_TEMPLATE) {
        read_filter(typed, out);
    } else if (out->command == COMMAND_STEREO) {
        read_stereo(typed, &out->stereo);
    } else if (out->command == COMMAND_MOTION) {
        out->motion.block_size =
            cli_integer("--size", typed->size, 1, MAX_MOTION_BLOCK, out->motion.block_size);
        out->motion.range =
            cli_integer("--range", typed->range, 0, MAX_MOTION_RANGE, out->motion.range);
    } else if (typed->method) {
        out->method = (clml_template_method)cli_choice("--method", typed->method, METHODS);
    }
    check_streams(typed, out);
}
