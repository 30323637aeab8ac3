#include "facedetect/options.h"

#include <string.h>

#include "common/extension.h"
#include "common/message.h"
#include "common/mpi_job.h"

static const char SUMMARY[] =
    "Finds faces in PNG, JPEG, WebP, TIFF, HEIC, AVIF, PGM and PPM images, in\n"
    "folders of them, or in video files. Prints 'x y width height' for each.\n"
    "'-' is standard input.";

static const char EXAMPLES[] =
    "Examples:\n"
    "  facedetect photo.jpg\n"
    "  facedetect photo.jpg -o boxes.jpg\n"
    "  facedetect --json --min-size 5% photos/\n"
    "  facedetect --crop --margin 20% photos/ -o faces/\n"
    "  facedetect --blur photos/ -o public/ --sheet check.html --json > faces.json\n"
    "  facedetect --blur photos/ -o public/ --boxes faces.json\n"
    "  facedetect --blur in.mp4 -o out.mp4\n"
    "\n"
    "Detectors miss faces: look at what --blur wrote before you share it.\n"
    "See 'man facedetect' for more.";

enum {
    MAX_THREADS = 256,
    MAX_PERCENTAGE = 1000,
};

/* The options as typed, before they are checked. */
typedef struct typed_options {
    char *detector;
    char *search;
    char *min_score;
    char *blocks;
    char *scale_factor;
    char *min_neighbors;
    char *min_size;
    char *max_size;
    char *margin;
    char *hold;
    char *max_pixels;
    char *threads;
    gboolean solid;
    gboolean equalize;
    gboolean ignore_orientation;
    gboolean best;
    gboolean biggest;
    gboolean mpi;
} typed_options;

static void read_arguments(int argc, char **argv, tool_options *out, typed_options *typed)
{
    const GOptionEntry entries[] = {
        VALUE("detector", 0, typed->detector, "NAME",
              "cascade, or network (the default of --blur)"),
        VALUE("model", 0, out->model_path, "FILE", "Use this YuNet file as the network"),
        VALUE("min-score", 0, typed->min_score, "S", "The network's least score, up to 1 (0.6)"),
        VALUE("search", 0, typed->search, "WHERE",
              "upright, or everywhere (the default of --blur)"),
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
        VALUE("blocks", 0, typed->blocks, "N", "Make the mosaic N by N blocks (3)"),
        FLAG("solid", 0, typed->solid, "With --blur: cover the faces in black"),
        VALUE("sheet", 0, out->sheet_path, "FILE", "With --blur: write a contact sheet, in HTML"),
        VALUE("boxes", 0, out->boxes_path, "FILE",
              "With --blur: cover what this --json output lists"),
        VALUE("margin", 0, typed->margin, "SIZE", "Margin around a face (--crop: 0, --blur: 25%)"),
        VALUE("hold", 0, typed->hold, "N", "Keep a missed face blurred for N frames (1 second)"),
        {"files-from", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (void *)&out->list_paths,
         "Also read the inputs named in LIST; may be repeated", "LIST"},
        FLAG("null", '0', out->list.is_null_separated, "NUL bytes separate the names in LIST"),
        VALUE("encoding", 0, out->list.encoding, "NAME", "The encoding of LIST"),
        FLAG("ignore-orientation", 0, typed->ignore_orientation,
             "Do not apply EXIF orientation or rotation"),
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

/* Without --detector, an option that only one detector has chooses that one. */
static void read_detector(const typed_options *typed, tool_options *out)
{
    const bool for_cascade =
        out->cascade_paths || typed->scale_factor || typed->min_neighbors || typed->equalize;
    const bool everywhere =
        typed->search
            ? cli_choice("--search", typed->search, (const char *[]){"upright", "everywhere", NULL})
            : out->blur != FALSE;
    const bool for_network = out->model_path || typed->min_score || (typed->search && everywhere);
    out->uses_network = typed->detector ? cli_choice("--detector", typed->detector,
                                                     (const char *[]){"cascade", "network", NULL})
                                        : for_network || (out->blur && !for_cascade);
    const cli_rule rules[] = {
        {for_cascade && out->uses_network,
         "--cascade, --scale-factor, --min-neighbors and --equalize do not apply to the network"},
        {for_network && !out->uses_network,
         "--model, --min-score and --search everywhere do not apply to a cascade"},
    };
    cli_enforce(rules, G_N_ELEMENTS(rules));
    if (out->blur && for_cascade && !typed->detector && !out->boxes_path) {
        message_warning("a cascade's option was given, so --blur uses a cascade, which misses "
                        "tilted faces; drop it to use the network, or add --detector cascade");
    }
    out->search.flags = out->uses_network && everywhere ? CLML_FACE_EVERYWHERE : 0;
    out->search.min_score = cli_real("--min-score", typed->min_score, out->search.min_score);
    if (out->search.min_score <= 0 || out->search.min_score > 1) {
        cli_refuse("--min-score must be above 0 and at most 1, not '%s'", typed->min_score);
    }
    out->decoding.format = out->uses_network ? CLML_PIXEL_RGB : CLML_PIXEL_GRAY8;
}

static void read_cover(const typed_options *typed, tool_options *out)
{
    clml_face_blur_options *cover = &out->cover;
    *cover = (clml_face_blur_options)CLML_FACE_BLUR_OPTIONS_INIT;
    if (typed->margin || !out->blur) {
        cover->margin = parse_extent("--margin", typed->margin ? typed->margin : "0");
    }
    cover->blocks = typed->solid ? 0
                                 : cli_integer("--blocks", typed->blocks, 1, CLML_FACE_MAX_BLOCKS,
                                               cover->blocks);
    out->hold_frames = cli_integer("--hold", typed->hold, 0, INT32_MAX,
                                   out->boxes_path ? 0 : CLML_FACE_HOLD_DEFAULT);
    if (out->sheet_path &&
        !extension_is_one_of(out->sheet_path, (const char *[]){".html", ".htm", NULL})) {
        cli_refuse("--sheet writes a web page, so its name must end in .html, unlike '%s'",
                   out->sheet_path);
    }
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
        {(typed->blocks || typed->solid) && !options->blur, "--blocks and --solid need --blur"},
        {typed->blocks && typed->solid, "choose either --blocks or --solid"},
        {options->sheet_path && !options->blur, "--sheet needs --blur"},
        {options->boxes_path && !options->blur, "--boxes needs --blur"},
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
    cli_output("--sheet", &out->sheet_path);
    check_combination(&typed, out);
    read_detector(&typed, out);
    read_search(&typed, out);
    read_cover(&typed, out);

    out->decoding.ignore_orientation = typed.ignore_orientation;
    out->decoding.max_pixels =
        cli_integer("--max-pixels", typed.max_pixels, 1, INT64_MAX, out->decoding.max_pixels);
    out->common.thread_limit = cli_integer("--threads", typed.threads, 1, MAX_THREADS, 0);
    out->keeps_one = typed.best || typed.biggest;
    out->criterion = typed.best ? CLML_FACE_BEST : CLML_FACE_BIGGEST;
}
