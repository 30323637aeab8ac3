/* Comparing blocks of pixels: template matching, block stereo and block motion.
 *
 * A picture is a tensor of shape (height, width), or (height, width, channels) where a call takes
 * colour. Its sides are at most 2^24. x counts columns from the left, and y rows from the top. */
#ifndef CLML_BLOCK_MATCH_H
#define CLML_BLOCK_MATCH_H

#include <clml/tensor.h>

CLML_BEGIN_DECLS

/* ---- Template matching ---- */

/* How a template T is scored against a window W of the picture, summing over pixels and channels.
 * A NORMED method divides by the Euclidean norms of both factors. The numbers are OpenCV's. */
typedef enum clml_template_method {
    CLML_TEMPLATE_SQDIFF = 0,        /* (T - W)^2; the least is best. */
    CLML_TEMPLATE_SQDIFF_NORMED = 1, /* At most 1, which it is if T or W is all 0. */
    CLML_TEMPLATE_CCORR = 2,         /* T W */
    CLML_TEMPLATE_CCORR_NORMED = 3,  /* 0 if T or W is all 0. */
    CLML_TEMPLATE_CCOEFF = 4,        /* T W, after taking each channel's mean from both. */
    CLML_TEMPLATE_CCOEFF_NORMED = 5, /* 1 everywhere if T is flat, and else 0 where W is. */
} clml_template_method;

/* OpenCV's matchTemplate. Both pictures are UINT8, whose sums are exact, or both FLOAT32, with the
 * same 1 to 4 channels. The template has h x w pixels, from 1 to 2^22 with sides of at most 2^14,
 * and fits into the picture. The result is FLOAT32, of shape (height - h + 1, width - w + 1):
 * element (y, x) scores the window whose top left pixel is there.
 *
 * Each score takes a multiply-add for each element of the template. */
CLML_API clml_status clml_tensor_match_template(clml_tensor *image, clml_tensor *pattern,
                                                clml_template_method method, clml_tensor **out,
                                                clml_error *error);

/* The top left pixel of a window, and its score. Fixed. */
typedef struct clml_template_place {
    size_t x;
    size_t y;
    double score;
} clml_template_place;

/* Waits for the scores that clml_tensor_match_template made with this method, and gives the best.
 * Among equals it is the first in reading order. NaN is worse than any number. */
CLML_API clml_status clml_tensor_best_place(clml_tensor *scores, clml_template_method method,
                                            clml_template_place *out, clml_error *error);

/* ---- Block stereo ---- */

/* The defaults are those of OpenCV's StereoBM. */
typedef struct clml_stereo_options {
    size_t size;
    uint32_t disparities;  /* How many are tried: a multiple of 16. */
    int32_t min_disparity; /* The first of them. All lie from -2047 to 2047. */
    uint32_t block_size;   /* Odd, from 5 to 255, and less than both sides of the pictures. */
    /* Blocks compare the horizontal Sobel gradient, clipped to this size: 1 to 63. */
    uint32_t prefilter_cap;
    /* A pixel is rejected if the sizes of its block's gradients add up to less than this, */
    uint32_t texture_threshold;
    /* or if a disparity more than 1 from the best costs at most so many percent more. 0 turns that
     * test off, and the most is 10000. */
    uint32_t uniqueness_ratio;
} clml_stereo_options;

#define CLML_STEREO_OPTIONS_INIT                           \
    {                                                      \
        sizeof(clml_stereo_options), 64, 0, 21, 31, 10, 15 \
    }
CLML_API void clml_stereo_options_init(clml_stereo_options *options, size_t size);

/* A disparity map counts in these parts of a pixel. */
#define CLML_DISPARITY_SCALE 16

/* OpenCV's StereoBM, for a rectified pair of grey UINT8 pictures of one shape. The result is INT16
 * of that shape: pixel x of `left` is pixel x - disparity / CLML_DISPARITY_SCALE of `right`.
 * Rejected pixels, and the margins where a block or a disparity would leave the pictures, are
 * (min_disparity - 1) * CLML_DISPARITY_SCALE.
 *
 * The device must have room for 6 bytes a pixel, or the call gives CLML_ERROR_MEMORY. */
CLML_API clml_status clml_tensor_block_stereo(clml_tensor *left, clml_tensor *right,
                                              const clml_stereo_options *options, clml_tensor **out,
                                              clml_error *error);

/* ---- Block motion ---- */

typedef struct clml_motion_options {
    size_t size;
    uint32_t block_size; /* 1 to 256. */
    uint32_t range;      /* Shifts from -range to range are tried on both axes: 0 to 255. */
} clml_motion_options;

#define CLML_MOTION_OPTIONS_INIT            \
    {                                       \
        sizeof(clml_motion_options), 16, 16 \
    }
CLML_API void clml_motion_options_init(clml_motion_options *options, size_t size);

/* Cuts `before` into square blocks, and finds the shift of each into `after` that has the least sum
 * of absolute differences. Both are grey UINT8 pictures of one shape. Blocks at the right and lower
 * edges have only the pixels that exist, and past its edges `after` repeats its outer pixels.
 * Among equal costs the shortest shift wins, then the least dy, then the least dx. So a still or
 * flat picture has no motion.
 *
 * `out` is INT32 of shape (block rows, block columns, 2), with dx and then dy: what is at (x, y) in
 * `before` is at (x + dx, y + dy) in `after`. `costs`, which may be NULL, gets the least sums as
 * INT32 of shape (block rows, block columns). */
CLML_API clml_status clml_tensor_block_motion(clml_tensor *before, clml_tensor *after,
                                              const clml_motion_options *options, clml_tensor **out,
                                              clml_tensor **costs, clml_error *error);

CLML_END_DECLS

#endif
