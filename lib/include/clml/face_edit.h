/* Choosing, cropping, outlining and blurring the faces that were found. No call here needs a
 * context. Every box must lie inside the image and must not be empty. */
#ifndef CLML_FACE_EDIT_H
#define CLML_FACE_EDIT_H

#include <clml/face.h>
#include <clml/output.h>
#include <clml/video.h>

CLML_BEGIN_DECLS

/* A size in pixels, or in percent of another size. Each side is from 0 to 2^31 - 1. Fixed. */
typedef struct clml_extent {
    double width;
    double height;
    bool is_percentage;
} clml_extent;

typedef enum clml_face_criterion {
    CLML_FACE_BIGGEST = 0, /* The largest area. */
    /* The highest 0.7 sharpness + 0.2 size + 0.1 closeness to the centre. Sharpness and size are
     * relative to the sharpest and the biggest face. The image must be GRAY8. */
    CLML_FACE_BEST = 1,
} clml_face_criterion;

/* Points *out at one of the faces, or sets it to NULL if there are none. The first wins a tie. */
CLML_API clml_status clml_face_choose(const clml_image *image, const clml_faces *faces,
                                      clml_face_criterion criterion, const clml_face **out,
                                      clml_error *error);

/* Gives a view of the face's pixels, without copying them. The margin is added on every side, as
 * far as the image reaches. Here and below, a percentage is of the box, and NULL is no margin. */
CLML_API clml_status clml_face_crop(const clml_image *image, const clml_face *face,
                                    const clml_extent *margin, clml_image *out, clml_error *error);

/* These draw a white and black outline around each face, and a yellow one around `chosen` unless it
 * is NULL. They draw in place, so the image's data must be writable. */
CLML_API clml_status clml_face_outline(clml_image *image, const clml_faces *faces,
                                       const clml_face *chosen, clml_error *error);
CLML_API clml_status clml_face_outline_frame(clml_video_frame *frame, const clml_faces *faces,
                                             const clml_face *chosen, clml_error *error);

#define CLML_FACE_MAX_BLOCKS 16

typedef struct clml_face_blur_options {
    size_t size;
    clml_extent margin; /* The default takes in the forehead and the chin. */
    /* Along each side of the mosaic, up to CLML_FACE_MAX_BLOCKS. The network still finds faces in a
     * finer one than the default. 0 is solid black, which keeps nothing of the face. */
    uint64_t blocks;
} clml_face_blur_options;

#define CLML_FACE_BLUR_OPTIONS_INIT                       \
    {                                                     \
        sizeof(clml_face_blur_options), {25, 25, true}, 3 \
    }
CLML_API void clml_face_blur_options_init(clml_face_blur_options *options, size_t size);

/* Replaces each face and its margin, in place, by a cover. If the faces have poses, the cover is
 * the pose's turned box; otherwise it is the upright one. Options may be NULL. To find the faces,
 * use a network with CLML_FACE_EVERYWHERE. */
CLML_API clml_status clml_face_blur(clml_image *image, const clml_faces *faces,
                                    const clml_face_blur_options *options, clml_error *error);

/* A contact sheet is one HTML file, on which a person checks blurred pictures. Start it once, and
 * add each picture after clml_face_blur, with the same faces and options. `link` is the URI of the
 * full picture, or NULL. It outlines every cover, and shows first the pictures with no face, and
 * then those with a doubtful one: a network's score below 0.8, or under 6 neighbors from a cascade.
 * An entry stands alone, so threads may write theirs to memory outputs. It needs `codecs`. */
CLML_API clml_status clml_face_sheet_start(clml_output *sheet, clml_error *error);
CLML_API clml_status clml_face_sheet_add(clml_output *sheet, const char *name, const char *link,
                                         const clml_image *blurred, const clml_faces *faces,
                                         const clml_face_blur_options *options, clml_error *error);

/* Blurs the faces in a video, also in the frames where the detector loses them. It delays the
 * frames until a clml_face_tracker has seen enough later ones, and tells it of the cuts between
 * scenes. One thread at a time. */
typedef struct clml_face_blur_queue clml_face_blur_queue;

/* One second of frames, but from 12 to 240; or 25 if the video states no rate. */
#define CLML_FACE_HOLD_DEFAULT UINT64_MAX

typedef struct clml_face_blur_queue_info {
    uint64_t hold_frames;     /* As for clml_face_tracker_create. */
    uint64_t delay_frames;    /* Twice the hold, or as many frames as fit in 1 GiB. */
    uint64_t taken_count;     /* Frames taken so far. */
    uint64_t unblurred_count; /* Those of them in which nothing was blurred. */
    uint64_t first_unblurred; /* The number of the first such frame, from 0. */
    /* What was blurred in the frame last taken, until the next is: its own faces, and then the
     * predicted ones, whose `neighbors` is 0. All have poses. */
    const clml_faces *covered;
} clml_face_blur_queue_info;

/* The video's reader must outlive the queue. */
CLML_API clml_status clml_face_blur_queue_create(const clml_video_info *video, uint64_t hold_frames,
                                                 const clml_face_blur_options *options,
                                                 clml_face_blur_queue **out, clml_error *error);
CLML_API void clml_face_blur_queue_destroy(clml_face_blur_queue *queue);
CLML_API const clml_face_blur_queue_info *
clml_face_blur_queue_get_info(const clml_face_blur_queue *queue);

/* Adds the video's next frame, with the faces found in it. On success the queue owns the frame,
 * and *frame is NULL. */
CLML_API clml_status clml_face_blur_queue_add(clml_face_blur_queue *queue, clml_video_frame **frame,
                                              const clml_faces *found, clml_error *error);

/* Gives the oldest frame, blurred, once delay_frames later ones have been added; otherwise NULL.
 * After the last frame, call it with `has_ended` until it gives NULL. The caller owns the frame. */
CLML_API clml_status clml_face_blur_queue_take(clml_face_blur_queue *queue, bool has_ended,
                                               clml_video_frame **out, clml_error *error);

CLML_END_DECLS

#endif
