#include "facedetect/options.h"

#include <string.h>

#include "common/mpi_job.h"

static const char SUMMARY[] =
    "Finds faces in PNG, JPEG, WebP, TIFF, HEIC, AVIF, PGM and PPM images, in\n"
    "folders of them, or in one YUV4MPEG2 video. Prints 'x y width height' for each.\n"
    "'-' is standard input.";

static const char EXAMPLES[] =
    "Examples:\n"
    "  facedetect photo.jpg\n"
    "  facedetect photo.jpg -o boxes.jpg\n"
    "  facedetect --json --min-size 5% photos/\n"
    "  facedetect --crop --margin 20% photos/ -o faces/\n"
    "  ffmpeg -i in.mp4 -f yuv4mpegpipe -pix_fmt yuv420p - |\n"
    "    facedetect --blur - -o - | ffmpeg -i - out.mp4\n"
    "\n"
    "Cascades miss faces: look at what --blur wrote before you share it.\n"
    "See 'man facedetect' for more.";

static const char DEFAULT_BLUR_MARGIN[] = "25%";

enum {
    MAX_THREADS = 256,
    MAX_PERCENTAGE = 1000,
};

/* The options as typed, before they are checked. */
typedef struct typed_options {
    char *scale_factor;
    char *min_neighbors;
    char *min_size;
    char *max_size;
    char *margin;
    char *hold;
    char *max_pixels;
    char *threads;
    gboolean equalize;
    gboolean ignore_orientation;
    gboolean best;
    gboolean biggest;
    gboolean mpi;
} typed_options;

static void read_arguments(int argc, char **argv, tool_options *out, typed_options *typed)
{
    const GOptionEntry entries[] = {
        {"cascade", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (void *)&out->cascade_paths,
         "Use this OpenCV cascade; may be repeated", "FILE"},
        VALUE("scale-factor", 0, typed->scale_factor, "F",
              "Ratio between the box sizes searched (1.1)"),
        VALUE("min-neighbors", 0, typed->min_neighbors, "N",
              "Require more than N overlapping detections (3)"),
        VALUE("min-size", 0, typed->min_size, "SIZE", "Ignore smaller faces: N, WxH or N%"),
        VALUE("max-size", 0, typed->max_size, "SIZE", "Ignore larger faces: N, WxH or N%"),
        FLAG("equalize", 0, typed->equalize, "Equalise the histogram first"),
        FLAG("query", 'q', out->query, "Print nothing; exit with 2 if there is no face"),
        FLAG("center", 'c', out->center, "Print each face's centre instead of its box"),
        FLAG("best", 0, typed->best, "Keep the sharpest, largest and most central face"),
        FLAG("biggest", 0, typed->biggest, "Keep the face with the largest box"),
        VALUE("output", 'o', out->output, "PATH",
              "Outline the faces; PATH is a file, a folder or -"),
        FLAG("crop", 0, out->crop, "With -o: write each face as a picture instead"),
        FLAG("blur", 0, out->blur, "With -o: cover the faces with a mosaic instead"),
        VALUE("margin", 0, typed->margin, "SIZE", "Margin around a face (--crop: 0, --blur: 25%)"),
        VALUE("hold", 0, typed->hold, "N", "Keep a missed face blurred for N frames (1 second)"),
        {"files-from", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (void *)&out->list_paths,
         "Also read the inputs named in LIST; may be repeated", "LIST"},
        FLAG("null", '0', out->list.is_null_separated, "NUL bytes separate the names in LIST"),
        VALUE("encoding", 0, out->list.encoding, "NAME", "The encoding of LIST"),
        FLAG("ignore-orientation", 0, typed->ignore_orientation, "Do not apply EXIF orientation"),
        VALUE("max-pixels", 0, typed->max_pixels, "N",
              "Refuse pictures of more than N pixels (268435456)"),
        VALUE("threads", 0, typed->threads, "N",
              "Work on at most N threads, and N pictures at once"),
        FLAG("mpi", 0, typed->mpi, MPI_JOB_HELP),
        {0},
    };
    const cli_command command = {"facedetect", "IMAGE...", SUMMARY, EXAMPLES, entries};
    cli_parse(&command, argc, argv, &out->common);
    mpi_job_start(typed->mpi);
}

static bool parse_pixels(const char *text, double *pixels)
{
    guint64 value = 0;
    const bool is_valid = g_ascii_string_to_unsigned(text, 10, 0, INT32_MAX, &value, NULL);
    *pixels = (double)value;
    return is_valid;
}

static clml_extent parse_extent(const char *option, const char *text)
{
    clml_extent size = {.is_percentage = g_str_has_suffix(text, "%")};
    bool is_valid = false;
    if (size.is_percentage) {
        char *end = NULL;
        size.width = size.height = g_ascii_strtod(text, &end);
        is_valid = g_ascii_isdigit(text[text[0] == '.']) && strcmp(end, "%") == 0 &&
                   size.width <= MAX_PERCENTAGE;
    } else {
        g_autofree char *width = g_strndup(text, strcspn(text, "xX"));
        const char *rest = text + strlen(width);
        is_valid = parse_pixels(width, &size.width) &&
                   parse_pixels(*rest ? rest + 1 : width, &size.height);
    }
    if (!is_valid) {
        cli_refuse("%s takes pixels (40 or 40x60) or a percentage (2.5%%, up to %d%%), not '%s'",
                   option, MAX_PERCENTAGE, text);
    }
    return size;
}

static void read_search(const typed_options *typed, tool_options *out)
{
    clml_face_options *search = &out->search;
    search->scale_factor = cli_real("--scale-factor", typed->scale_factor, search->scale_factor);
    if (search->scale_factor <= 1) {
        cli_refuse("--scale-factor must be above 1, not '%s'", typed->scale_factor);
    }
    search->min_neighbors =
        cli_integer("--min-neighbors", typed->min_neighbors, 0, INT32_MAX, search->min_neighbors);
    search->equalize = typed->equalize;

    const clml_extent min = parse_extent("--min-size", typed->min_size ? typed->min_size : "0");
    const clml_extent max = parse_extent("--max-size", typed->max_size ? typed->max_size : "0");
    if (min.is_percentage == max.is_percentage && max.width > 0 && max.height > 0 &&
        (min.width > max.width || min.height > max.height)) {
        cli_refuse("--min-size %s is larger than --max-size %s", typed->min_size, typed->max_size);
    }
    search->min_percent = min.is_percentage ? min.width : 0;
    search->min_width = min.is_percentage ? 0 : (uint32_t)min.width;
    search->min_height = min.is_percentage ? 0 : (uint32_t)min.height;
    search->max_percent = max.is_percentage ? max.width : 0;
    search->max_width = max.is_percentage ? 0 : (uint32_t)max.width;
    search->max_height = max.is_percentage ? 0 : (uint32_t)max.height;
}

static void check_combination(const typed_options *typed, const tool_options *options)
{
    const cli_rule rules[] = {
        {typed->best && typed->biggest, "choose either --best or --biggest"},
        {options->crop && options->blur, "choose either --crop or --blur"},
        {options->crop && !options->output, "--crop needs -o, to say where the faces go"},
        {options->blur && !options->output, "--blur needs -o, to say where the pictures go"},
        {typed->margin && !options->crop && !options->blur, "--margin needs --crop or --blur"},
        {typed->hold && !options->blur, "--hold needs --blur"},
        {options->list.is_null_separated && !options->list_paths, "--null needs --files-from"},
        {options->list.encoding && !options->list_paths, "--encoding needs --files-from"},
    };
    cli_enforce(rules, G_N_ELEMENTS(rules));
}

/* Looks for -q alone, since the full parse may stop at a mistake before it. */
static bool is_query(char **argv)
{
    gboolean query = FALSE;
    const GOptionEntry entries[] = {FLAG("query", 'q', query, ""), {0}};
    g_autoptr(GOptionContext) parser = g_option_context_new(NULL);
    g_option_context_set_help_enabled(parser, FALSE);
    g_option_context_set_ignore_unknown_options(parser, TRUE);
    g_option_context_add_main_entries(parser, entries, NULL);
    g_auto(GStrv) arguments = g_strdupv(argv);
    return g_option_context_parse_strv(parser, &arguments, NULL) && query;
}

void options_parse(int argc, char **argv, tool_options *out)
{
    if (is_query(argv)) {
        cli_set_usage_status(STATUS_FAILED); /* 2 means "no face". */
    }
    *out = (tool_options){.decoding = CLML_PICTURE_OPTIONS_INIT, .search = CLML_FACE_OPTIONS_INIT};
    typed_options typed = {0};
    read_arguments(argc, argv, out, &typed);
    cli_output("-o", &out->output);
    check_combination(&typed, out);
    read_search(&typed, out);

    out->decoding.ignore_orientation = typed.ignore_orientation;
    out->decoding.max_pixels =
        cli_integer("--max-pixels", typed.max_pixels, 1, INT64_MAX, out->decoding.max_pixels);
    out->common.thread_limit = cli_integer("--threads", typed.threads, 1, MAX_THREADS, 0);
    out->keeps_one = typed.best || typed.biggest;
    out->criterion = typed.best ? CLML_FACE_BEST : CLML_FACE_BIGGEST;
    const char *default_margin = out->blur ? DEFAULT_BLUR_MARGIN : "0";
    out->margin = parse_extent("--margin", typed.margin ? typed.margin : default_margin);
    out->hold_frames = cli_integer("--hold", typed.hold, 0, INT32_MAX, CLML_FACE_HOLD_DEFAULT);
}
