/* SIFT features (Lowe, 2004), as OpenCV 4's cv::SIFT computes them. */
#ifndef CLML_SIFT_H
#define CLML_SIFT_H

#include <clml/pipeline.h>

CLML_BEGIN_DECLS

#define CLML_SIFT_DESCRIPTOR_BYTES 128
/* As the layer of a keypoint for clml_sift_describe: its size chooses the octave and layer. */
#define CLML_SIFT_LAYER_BY_SIZE (-1)

/* x runs right and y down, and the first pixel's centre is (0, 0). With CLML_SIFT_DOUBLING_OPENCV
 * both come out 0.25 too large, as they do in OpenCV. Fixed. */
typedef struct clml_keypoint {
    float x;
    float y;
    float size;     /* Twice the blur's standard deviation, in pixels. */
    float angle;    /* Degrees from +x towards +y, so clockwise on screen; 0 up to 360. */
    float response; /* Its contrast, for intensities from 0 to 1. */
    int32_t octave; /* -1 is the doubled image, 0 the image, 1 the image halved, and so on. */
    int32_t layer;  /* From 1 to the number of layers; 0 if SIFT did not find it here. */
} clml_keypoint;

typedef enum clml_sift_doubling {
    CLML_SIFT_DOUBLING_OPENCV = 0,
    CLML_SIFT_DOUBLING_PRECISE = 1, /* OpenCV's enable_precise_upscale: no quarter-pixel shift. */
    CLML_SIFT_DOUBLING_NONE = 2,    /* A quarter of the work, without the smallest features. */
} clml_sift_doubling;

/* Fixed, so that a program can fill one in to save its own keypoints. */
typedef struct clml_features {
    size_t count;
    const clml_keypoint *keypoints;
    const uint8_t *descriptors; /* CLML_SIFT_DESCRIPTOR_BYTES for each keypoint. */
    uint32_t image_width;       /* 0 if read from a file that does not say. */
    uint32_t image_height;
    clml_sift_doubling doubling; /* Which says whether positions have the quarter-pixel shift. */
} clml_features;

/* Only for those that the library made. */
CLML_API void clml_features_free(clml_features *features);

typedef struct clml_sift_options {
    size_t size;
    double contrast_threshold; /* At least 0. Higher keeps fewer faint features. */
    double edge_threshold;     /* Above 0. Higher keeps more features that lie on edges. */
    double sigma;              /* The blur of each octave's base; above 0. */
    uint32_t layers;           /* In an octave; 1 to 16. */
    clml_sift_doubling doubling;
    uint32_t max_keypoints; /* Keep at most this many, the strongest; 0 keeps all. */
    /* An image with a longer side is shrunk to this first; 0 never shrinks. Positions, sizes and
     * masks still refer to the image as given; octaves, to the shrunk one. */
    uint32_t max_image_size;
    bool upright;              /* One keypoint a place, with angle 0. */
    bool root;                 /* RootSIFT descriptors. Never match them against plain ones. */
    clml_progress_fn progress; /* Counts images. */
    void *progress_user;
} clml_sift_options;

#define CLML_SIFT_OPTIONS_INIT                                                               \
    {                                                                                        \
        sizeof(clml_sift_options), 0.04, 10, 1.6, 3, CLML_SIFT_DOUBLING_OPENCV, 0, 0, false, \
            false, NULL, NULL                                                                \
    }
CLML_API void clml_sift_options_init(clml_sift_options *options, size_t size);

/* An extractor, with its kernels and working memory. One thread at a time. */
typedef struct clml_sift clml_sift;

CLML_API clml_status clml_sift_create(clml_context *context, const clml_sift_options *options,
                                      clml_sift **out, clml_error *error);
CLML_API void clml_sift_destroy(clml_sift *sift);

/* Finds and describes keypoints, sorted by x, y, falling size and angle. A flat or tiny image has
 * none. `mask` may be NULL; otherwise it is GRAY8 and of the image's size, and keypoints on its
 * zeros are dropped before max_keypoints applies. One device always gives the same bytes. */
CLML_API clml_status clml_sift_extract(clml_sift *sift, const clml_image *image,
                                       const clml_image *mask, clml_features **out,
                                       clml_error *error);

/* The same for `count` images. `masks` may be NULL, and a mask whose data is NULL masks nothing.
 * Sets out[0] to out[count - 1], each to be freed; on failure they are all NULL. Several devices
 * take images by their speed, so if they are unlike, runs differ as the devices do. */
CLML_API clml_status clml_sift_extract_batch(clml_sift *sift, const clml_image *images,
                                             const clml_image *masks, size_t count,
                                             clml_features **out, clml_error *error);

/* Describes the caller's keypoints as OpenCV's compute does, all of them and in their order. A
 * descriptor depends only on the image and its own keypoint, whose layer says where it is read:
 * - 0, as from other detectors: the first plane of its octave, of the image without doubling.
 * - From 1 to the number of layers: that layer of its octave, as in clml_sift_extract.
 * - CLML_SIFT_LAYER_BY_SIZE, or one that the image lacks: the layer whose blur suits the size,
 *   which the result names.
 * With layer 0, the octave may be OpenCV's packed KeyPoint.octave. `upright` sets the angles to 0.
 * A keypoint that covers no pixel gets zeros. */
CLML_API clml_status clml_sift_describe(clml_sift *sift, const clml_image *image,
                                        const clml_keypoint *keypoints, size_t count,
                                        clml_features **out, clml_error *error);

/* Makes an RGB copy of the image with a circle of each keypoint's size, and a radius at its angle.
 */
CLML_API clml_status clml_sift_draw(const clml_features *features, const clml_image *image,
                                    clml_picture **out, clml_error *error);

/* Starts a pipeline whose outputs are clml_features. Every image is extracted with `mask`, or has
 * the keypoints of `keypoints` described. Either may be NULL, and both must outlive the pipeline.
 * The progress callback is not used. The extractor takes no other call until the pipeline is
 * destroyed. If the pipeline already holds images, but fewer than there are devices, each is split
 * between them. */
CLML_API clml_status clml_sift_start_pipeline(clml_sift *sift, const clml_image *mask,
                                              const clml_features *keypoints,
                                              clml_pipeline *pipeline, clml_error *error);

CLML_END_DECLS

#endif
