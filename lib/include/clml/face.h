/* Two face detectors. A cascade is Viola-Jones detection with OpenCV's files: its boxes are those
 * of OpenCV 4's CascadeClassifier::detectMultiScale on the CPU, and are the same on every device. A
 * network is YuNet: it misses far fewer faces, and gives their landmarks. It sums floats, so
 * devices differ by about 0.001 pixels and 0.00001 in score, which a rounded box can show. */
#ifndef CLML_FACE_H
#define CLML_FACE_H

#include <clml/pipeline.h>

CLML_BEGIN_DECLS

/* A trained classifier. It is read-only: any number of threads and contexts may share one. */
typedef struct clml_cascade clml_cascade;

/* Reads OpenCV's XML, new or old, gzipped or not: Haar features (upright or tilted) or LBP, in
 * stumps or trees. The limits are 64 MiB, 2^18 nodes, leaves and weights of 1e9 in magnitude, and a
 * window of 256 pixels a side and 25600 in all. */
CLML_API clml_status clml_cascade_load(const char *path, clml_cascade **out, clml_error *error);
CLML_API clml_status clml_cascade_decode(const void *xml, size_t size, clml_cascade **out,
                                         clml_error *error);
/* The built-in cascade for upright frontal faces, haarcascade_frontalface_alt2. */
CLML_API clml_status clml_cascade_load_default(clml_cascade **out, clml_error *error);
/* Writes OpenCV's new XML, which loads as the same cascade here and in OpenCV 4. The file appears
 * whole or not at all. */
CLML_API clml_status clml_cascade_save(const clml_cascade *cascade, const char *path,
                                       clml_error *error);
CLML_API clml_status clml_cascade_encode(const clml_cascade *cascade, clml_bytes **out,
                                         clml_error *error);
CLML_API void clml_cascade_destroy(clml_cascade *cascade);

typedef enum clml_cascade_kind {
    CLML_CASCADE_HAAR = 0,
    CLML_CASCADE_LBP = 1,
    CLML_CASCADE_AUTO = 2, /* Only asks a trainer to choose. No cascade is of this kind. */
} clml_cascade_kind;

typedef struct clml_cascade_info {
    clml_cascade_kind kind;
    uint32_t window_width; /* The smallest object that it can find, in pixels. */
    uint32_t window_height;
    uint32_t stage_count;
    uint32_t tree_count;
    uint32_t node_count; /* Equal to tree_count if every tree is a stump. */
    bool has_tilted_features;
} clml_cascade_info;

/* Valid as long as the cascade is. */
CLML_API const clml_cascade_info *clml_cascade_get_info(const clml_cascade *cascade);

/* The weights of a YuNet (Wu, Peng and Yu, 2023). It is read-only, and shared like a cascade. */
typedef struct clml_face_network clml_face_network;

/* Reads an ONNX file of libfacedetection.train, such as OpenCV's face_detection_yunet_2023mar.onnx.
 * Any other network is CLML_ERROR_UNSUPPORTED. The limits are 16 MiB, 64 pairs of convolutions and
 * 256 channels. */
CLML_API clml_status clml_face_network_load(const char *path, clml_face_network **out,
                                            clml_error *error);
CLML_API clml_status clml_face_network_decode(const void *onnx, size_t size,
                                              clml_face_network **out, clml_error *error);
/* The built-in YuNet-n. It was trained on WIDER FACE, whose own terms are non-commercial. */
CLML_API clml_status clml_face_network_load_default(clml_face_network **out, clml_error *error);
CLML_API void clml_face_network_destroy(clml_face_network *network);

/* Makes a network search at every angle, for faces from 12 pixels wide to more than the image. It
 * takes over ten times as long, or less with a minimum size above 40 pixels. An image with varying
 * alpha is also searched as it looks on a backdrop, and a nearly black one also brightened. A
 * cascade refuses it. */
#define CLML_FACE_EVERYWHERE UINT64_C(1)

/* A network ignores scale_factor, min_neighbors and equalize, and a cascade ignores min_score. */
typedef struct clml_face_options {
    size_t size;
    double scale_factor;    /* The ratio between consecutive box sizes; above 1. */
    uint32_t min_neighbors; /* A box needs more windows than this; 0 gives every window. */
    /* Limits on the box, in pixels. A maximum with a side of 0 is no limit. If no size lies within
     * the limits, the size nearest to the minimum is searched, as OpenCV does. */
    uint32_t min_width;
    uint32_t min_height;
    uint32_t max_width;
    uint32_t max_height;
    bool equalize;             /* Equalise the histogram first, as cv::equalizeHist does. */
    clml_progress_fn progress; /* Counts images; also runs between the parts of a large one. */
    void *progress_user;
    /* If above 0, these replace the limits in pixels, for images of many sizes. The box's side is
     * then a percentage of the side of a square with the image's area. */
    double min_percent;
    double max_percent;
    double min_score; /* The least score of a network's face; above 0, and at most 1. */
    uint64_t flags;   /* 0, or CLML_FACE_EVERYWHERE. */
} clml_face_options;

#define CLML_FACE_OPTIONS_INIT                                                         \
    {                                                                                  \
        sizeof(clml_face_options), 1.1, 3, 0, 0, 0, 0, false, NULL, NULL, 0, 0, 0.6, 0 \
    }
CLML_API void clml_face_options_init(clml_face_options *options, size_t size);

/* Fixed. */
typedef struct clml_face {
    uint32_t x; /* The box, clipped to the image. (0, 0) is the top left pixel. */
    uint32_t y;
    uint32_t width;
    uint32_t height;
    uint32_t neighbors; /* How many windows, or cells of a network, were merged into it. */
    /* A cascade's is their largest last-stage sum: compare it within one cascade. A network's is
     * from 0 to 1. */
    float score;
} clml_face;

#define CLML_FACE_LANDMARKS 5

/* A face as a network sees it, neither rounded nor clipped. (0, 0) is the top left corner of the
 * top left pixel. Fixed. */
typedef struct clml_face_pose {
    float center_x;
    float center_y;
    float width; /* Of a box that is turned by `angle` about the centre. */
    float height;
    float angle; /* In degrees, clockwise as the picture is shown, from -180 to 180. */
    float tilt;  /* The same for the face itself, from its eyes and mouth. 0 is upright. */
    /* x and y of the person's right eye, left eye and nose, and of the right and the left corner
     * of the mouth. */
    float landmarks[CLML_FACE_LANDMARKS][2];
} clml_face_pose;

typedef struct clml_faces {
    size_t count;
    const clml_face *faces;      /* Sorted by x, then y, width and height. */
    const clml_face_pose *poses; /* One for each face of a network; NULL from a cascade. */
} clml_faces;

CLML_API void clml_faces_free(clml_faces *faces);

/* A cascade or a network compiled for a context, with its working memory. One thread at a time. */
typedef struct clml_face_detector clml_face_detector;

/* The cascade must outlive the detector; NULL takes the built-in one. The first use of a device
 * compiles kernels, which takes seconds. The detector plans for the device memory that is free
 * now; an image that does not fit is searched in parts. */
CLML_API clml_status clml_face_detector_create(clml_context *context, const clml_cascade *cascade,
                                               clml_face_detector **out, clml_error *error);
/* The same for several cascades, such as one for frontal faces and one for profiles. A search gives
 * the faces of them all, and a box that several find has the scores of the first. */
CLML_API clml_status clml_face_detector_create_multi(clml_context *context,
                                                     const clml_cascade *const *cascades,
                                                     size_t count, clml_face_detector **out,
                                                     clml_error *error);
/* The same for a network, which must outlive the detector; NULL takes the built-in one. It sees
 * colour, and finds faces of about 10 to 300 pixels that tilt by up to 25 degrees. A device holds
 * the whole image, and searches it in tiles. */
CLML_API clml_status clml_face_detector_create_network(clml_context *context,
                                                       const clml_face_network *network,
                                                       clml_face_detector **out, clml_error *error);
CLML_API void clml_face_detector_destroy(clml_face_detector *detector);

/* The image's size and format may change between calls. One smaller than the cascade's window has
 * no faces. Colour becomes grey as in clml_image_convert. The limits are 2^22 pixels a side, and
 * 10000 box sizes from the window up to the whole image. */
CLML_API clml_status clml_face_detect(clml_face_detector *detector, const clml_image *image,
                                      const clml_face_options *options, clml_faces **out,
                                      clml_error *error);

/* The same for `count` images, overlapping transfers and host work with the context's devices,
 * which take images by their speed. Sets out[0] to out[count - 1], each to be freed; on failure
 * they are all NULL, and the error is that of the first image that failed. */
CLML_API clml_status clml_face_detect_batch(clml_face_detector *detector, const clml_image *images,
                                            size_t count, const clml_face_options *options,
                                            clml_faces **out, clml_error *error);

/* Starts a pipeline whose outputs are clml_faces. The options are copied, and their progress
 * callback is not used. The detector takes no other call until the pipeline is destroyed. If the
 * pipeline already holds images, but fewer than there are devices, each is split between them. */
CLML_API clml_status clml_face_start_pipeline(clml_face_detector *detector,
                                              const clml_face_options *options,
                                              clml_pipeline *pipeline, clml_error *error);

CLML_END_DECLS

#endif
