/* The commands of sift and their options, as typed. */
#ifndef SIFT_OPTIONS_H
#define SIFT_OPTIONS_H

#include "common/cli.h"
#include "common/inputs.h"

typedef enum command {
    COMMAND_EXTRACT,
    COMMAND_MATCH,
    COMMAND_CONVERT,
    COMMAND_COUNT,
} command;

/* What was not given is NULL or FALSE. */
typedef struct typed_options {
    char *output, *format, *draw;

    char *ratio, *threshold, *seed, *pairs, *sequential;
    gboolean cross_check, homography;

    char *max_keypoints, *max_image_size, *contrast, *edge, *sigma, *layers, *doubling;
    char *mask, *keypoints;
    gboolean upright, root;

    name_list list;
    char *input_format, *max_bytes, *max_pixels, *threads;
    gboolean ignore_orientation, mpi;
} typed_options;

/* Exits on wrong usage. */
command options_parse(int argc, char **argv, typed_options *out, cli_options *common);
void options_clear(typed_options *typed);

#endif
