/* sift's command line, and the commands that it runs. */
#ifndef SIFT_OPTIONS_H
#define SIFT_OPTIONS_H

#include <clml/feature_file.h>
#include <clml/fundamental.h>
#include <clml/match.h>

#include "common/cli.h"
#include "common/inputs.h"

typedef enum command {
    COMMAND_EXTRACT,
    COMMAND_MATCH,
    COMMAND_SEARCH,
    COMMAND_CONVERT,
    COMMAND_COUNT,
} command;

/* The options as typed. One that was not given is NULL or FALSE. */
typedef struct typed_options {
    char *output, *format, *draw;

    char *ratio, *threshold, *seed, *pairs, *sequential, *min_inliers;
    gboolean cross_check, homography, fundamental;

    char *max_keypoints, *max_image_size, *contrast, *edge, *sigma, *layers, *doubling;
    char *mask, *keypoints;
    gboolean upright, root;

    name_list list;
    char *input_format, *max_bytes, *max_pixels, *threads;
    gboolean ignore_orientation, mpi;
} typed_options;

/* The same, checked and in the library's terms. */
typedef struct settings {
    typed_options typed;
    cli_options common;
    command command;
    char *const *operands; /* Those after the command. */
    clml_picture_options decoding;
    clml_feature_read_options reading;
    clml_sift_options extraction;
    clml_match_options matching;
    clml_homography_options homography;
    clml_fundamental_options fundamental;
    size_t min_inliers;
    size_t sequential;          /* 0 if not given. */
    clml_feature_format format; /* AUTO if not given. */
} settings;

/* Exits on wrong usage. */
void options_parse(int argc, char **argv, settings *out);

/* Each chooses the output format in `given`, and sets `has_failed` if an input is bad. */
exit_status extract_run(settings *given, inputs *sources); /* Also sift convert. */
exit_status match_run(settings *given, inputs *sources);

exit_status search_run(const settings *given);

#endif
