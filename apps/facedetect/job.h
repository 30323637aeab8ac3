/* One run of facedetect, and the functions that its files share. */
#ifndef FACEDETECT_JOB_H
#define FACEDETECT_JOB_H

#include <clml/pipeline.h>
#include <stdio.h>

#include "common/outputs.h"
#include "facedetect/options.h"

typedef struct face_job {
    const tool_options *options;
    const inputs *sources;
    FILE *only_stream;   /* The input, already open, unless there is a batch of them. */
    char **plan;         /* An output path for each input; NULL without -o. */
    GPtrArray *cascades; /* Empty, unless cascades search. */
    clml_face_network *network;
    GHashTable *boxes;  /* With --boxes. */
    clml_output *sheet; /* With --sheet, on rank 0. */
    clml_context *context;
    clml_face_detector *detector;
    size_t *face_counts; /* For each image; SIZE_MAX unless it was searched. */
    bool has_videos;     /* They follow the images, on the same device. */
    bool has_face;
    bool has_failed;
} face_job;

/* job.c */

/* Plans the outputs of -o, and loads the cascades, the network or the boxes unless it has already.
 * It reports a failure. */
bool job_prepare(face_job *job, const output_kind *kind);
/* Opens the device for the face_job `user`, if it is not open, and starts the pipeline. It reports
 * a failure. */
exit_status job_start(void *user, const clml_job *estimate, clml_pipeline *pipeline);
/* Gives a view of an image's faces: all of them, or the one that --best or --biggest keeps. */
clml_status job_choose(const face_job *job, const clml_image *image, const clml_faces *all,
                       clml_faces *kept, clml_error *error);
/* Reports an error, which makes the exit status 1. */
void job_fail(face_job *job, const char *message);
void job_clear(face_job *job);

/* images.c and video.c. They give STATUS_DONE even if job_fail was called. */

exit_status run_images(face_job *job);
exit_status run_videos(face_job *job);

/* print.c */

typedef struct picture_info {
    size_t input;  /* An index into the job's sources. */
    int64_t frame; /* -1 for an image. */
    uint32_t width;
    uint32_t height;
    uint32_t orientation;
} picture_info;

/* Returns false if standard output cannot be written. */
bool print_faces(face_job *job, const picture_info *picture, clml_faces faces);

/* boxes.c */

/* Reads the file of --boxes. NULL on failure. */
GHashTable *boxes_load(const char *path, clml_error *error);
/* What is listed for a picture, to be freed with g_free. NULL if the picture is not listed, or does
 * not fit its entry. */
clml_faces *boxes_find(const face_job *job, const picture_info *picture, clml_error *error);

/* crops.c */

/* The path of an input's crop number `index`, from 0. Free it with g_free. */
char *crop_path(const face_job *job, size_t input, size_t index);
/* Warns of files that are named like an input's crops but are not from this run. A name
 * does not prove that a file is a crop, so nothing is deleted. */
void warn_of_stale_crops(const face_job *job);

/* media.c */

/* What --blur takes from a folder. */
extern const input_kind MEDIA_INPUTS;

/* These tell video from an image by the first bytes, which stay unread, or else by the name. */
bool media_is_y4m_next(FILE *stream);
bool media_is_video_next(FILE *stream, const char *path);
bool media_has_video_name(const char *path);
/* Whether --blur must report a file that it skips: it is a picture or a video in any format. */
bool media_is_picture_or_video(const char *path);

#endif
