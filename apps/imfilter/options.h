/* imfilter's command line. */
#ifndef IMFILTER_OPTIONS_H
#define IMFILTER_OPTIONS_H

#include <clml/block_match.h>
#include <clml/filter.h>
#include <clml/tensor_file.h>

#include "common/cli.h"
#include "common/inputs.h"

typedef enum command {
    COMMAND_GAUSSIAN,
    COMMAND_BOX,
    COMMAND_MEDIAN,
    COMMAND_BILATERAL,
    COMMAND_ERODE,
    COMMAND_DILATE,
    COMMAND_CONVOLVE,
    COMMAND_TEMPLATE, /* From here on they compare two inputs. */
    COMMAND_STEREO,
    COMMAND_MOTION,
    COMMAND_COUNT,
} command;

typedef enum file_format {
    FORMAT_AUTO,
    FORMAT_PNG,
    FORMAT_JPEG,
    FORMAT_WEBP,
    FORMAT_TIFF,
    FORMAT_HEIC,
    FORMAT_AVIF,
    FORMAT_NPY,
} file_format;

typedef enum alpha_mode {
    ALPHA_AUTO,
    ALPHA_FILTER,
    ALPHA_KEEP,
    ALPHA_PREMULTIPLY,
} alpha_mode;

typedef struct typed_options {
    char *output, *format, *quality, *levels;
    char *size, *sigma, *sigma_color, *kernel, *shape, *iterations, *delta, *border, *alpha, *type;
    char *method, *disparities, *min_disparity, *uniqueness, *texture, *range;
    char *max_bytes, *max_pixels, *threads;
    gboolean normalize, flip, grey, as_float, ignore_orientation;
    name_list list;
} typed_options;

/* The values that become black and white in a picture. If they are equal, the extremes do. */
typedef struct levels {
    bool is_set;
    double black;
    double white;
} levels;

typedef struct settings {
    command command;
    char **operands;
    typed_options typed;
    cli_options common;
    clml_tensor_file_options reading;
    file_format format;
    uint32_t quality;
    levels levels;

    size_t width; /* Of the window; 0 if it follows from the sigma. */
    size_t height;
    double sigma;
    double sigma_color;
    alpha_mode alpha;
    clml_dtype dtype;
    clml_filter_options filter;
    clml_morphology_options morphology;
    clml_template_method method;
    clml_stereo_options stereo;
    clml_motion_options motion;
} settings;

/* Exits on wrong usage. */
void options_parse(int argc, char **argv, settings *out);

exit_status filter_run(const settings *given);
exit_status compare_run(const settings *given);

#endif
