/* The tables that the host prepares for SIFT's kernels. Compiles as C and as OpenCL C. */
#ifndef SIFT_LAYOUT_H
#define SIFT_LAYOUT_H

#include "sched/layout.h"

enum {
    SIFT_BORDER = 5, /* No keypoint lies nearer than this to an octave's edge. */
    SIFT_MAX_SOLVES = 5,
    SIFT_DIRECTIONS = 36, /* Bins of the orientation histogram. */
    SIFT_CELLS = 4,       /* A descriptor has this many cells a side, */
    SIFT_BINS = 8,        /* each with this many bins. */
    SIFT_ELEMENTS = SIFT_CELLS * SIFT_CELLS * SIFT_BINS,

    SIFT_SEGMENTS = 8,        /* Buffers that the pyramid may be spread over. */
    SIFT_BLUR_BLOCK = 8,      /* Results that a work-item computes together, to share its reads. */
    SIFT_BLUR_MAX_ROWS = 128, /* In a task. */
    SIFT_BLUR_PADDING = 16,   /* Keeps the rows of a tile in different sets of a CPU's cache. */
    /* Copies of a histogram, in a uint4. Neighbouring pixels mostly add to one bin, so their
     * atomics would contend. */
    SIFT_COPIES = 4,
    SIFT_ORIENT_WORDS = SIFT_DIRECTIONS * (SIFT_COPIES + 2),
    SIFT_DESCRIBE_WORDS = SIFT_ELEMENTS * (SIFT_COPIES + 1),
};

/* Lowe's constants. The first three are in units of a keypoint's scale. */
#define SIFT_ORIENT_SIGMA 1.5F
#define SIFT_ORIENT_RADIUS 4.5F
#define SIFT_CELL_WIDTH 3.0F
#define SIFT_PEAK_RATIO 0.8F
#define SIFT_ELEMENT_CAP 0.2F
#define SIFT_DESCRIPTOR_NORM 512.0F

/* OpenCV's arctangent in degrees, for t from 0 to 1. It is off by up to 0.01 degrees; the exact
 * function would change the angle of 1% of keypoints by over 0.1 degrees. MAD(a, b, c) is a * b +
 * c.
 */
#define SIFT_ARCTANGENT(MAD, t)                                                         \
    (MAD(MAD(MAD(-2.539725F, (t) * (t), 8.914001F), (t) * (t), -18.667446F), (t) * (t), \
         57.283627F) *                                                                  \
     (t))

typedef struct sift_setup {
    float sigma;
    float contrast;
    float edge;
    float threshold; /* A candidate's difference of Gaussians exceeds it in magnitude. */
    int32_t layers;
    int32_t first_octave; /* -1 if the image is doubled. */
    uint32_t upright;
    uint32_t root;
} sift_setup;

/* One blurred image. Those of octave o (from 0) are numbers o * (layers + 3) and up. Its rows are
 * filled to their pitch, so that a vector may be read at any pixel. It may be only a window of its
 * octave. */
typedef struct sift_plane {
    uint64_t offset;     /* Floats into its segment. */
    uint64_t first_mark; /* For a plane that is searched: its first bit in the map of keypoints. */
    uint32_t segment;
    int32_t width;
    int32_t height;
    int32_t pitch;
    int32_t left; /* Where it lies in the octave. */
    int32_t top;
} sift_plane;

/* Copies every `step`th pixel of one plane to another, and pads rows with their last pixel. */
typedef struct sift_copy_job {
    sift_plane source;
    sift_plane target;
    int32_t step;
    int32_t columns; /* Written in each row, with the padding. */
} sift_copy_job;

typedef enum sift_source {
    SIFT_FROM_PLANE,
    SIFT_FROM_HALVED_PLANE, /* Every other pixel, which also become the `base` plane. */
    SIFT_FROM_IMAGE,
    SIFT_FROM_DOUBLED_IMAGE,
    SIFT_FROM_PRECISELY_DOUBLED_IMAGE,
} sift_source;

/* One blur. Each task is a tile: `tile_rows` rows of one vertical strip. */
typedef struct sift_blur_job {
    sift_plane source; /* For the image, in bytes of its own buffer. */
    sift_plane base;
    sift_plane target;
    uint32_t source_kind;
    uint32_t radius;
    uint32_t weights; /* The index of the centre weight in the table; the others follow outwards. */
    uint32_t first_task;
    uint32_t strips;
    uint32_t tile_rows;
    /* Every other blur goes up its tiles, and so starts with rows that are still cached. */
    uint32_t is_upward;
    uint32_t unused;
} sift_blur_job;

/* The rows that a block reads, in whole float4s. */
#define SIFT_BLUR_LINE(radius) (SIFT_BLUR_BLOCK + ((radius) + 1) / 2 * 4)

/* The columns that a strip reads to each side. */
static inline int32_t sift_blur_halo(uint32_t radius, uint32_t vector)
{
    return (int32_t)((radius + vector - 1) / vector * vector);
}

/* The columns of a strip, if it has `span` with its halo. */
static inline int32_t sift_blur_strip(uint32_t span, uint32_t radius, uint32_t vector)
{
    return ((int32_t)span - 2 * sift_blur_halo(radius, vector)) / 8 * 8;
}

static inline uint32_t sift_blur_words(uint32_t span, uint32_t largest_radius)
{
    return 2 * SIFT_BLUR_BLOCK * (span + SIFT_BLUR_PADDING) + 2 * SIFT_BLUR_MAX_ROWS +
           2 * SIFT_BLUR_LINE(largest_radius);
}

/* Blurs that do not depend on each other. */
typedef struct sift_blur_phase {
    uint32_t first_job;
    uint32_t job_count;
    uint32_t task_count;
} sift_blur_phase;

typedef struct sift_candidate {
    int32_t x;
    int32_t y;
    uint16_t octave; /* From 0. */
    uint16_t layer;
    int32_t solves; /* Refinement steps taken so far. */
} sift_candidate;

/* Where candidates may be refined. One that moves into a window's margin is deferred: its
 * refinement continues later, in a window around its new position. */
typedef struct sift_bounds {
    int32_t shift_x; /* From the candidates' coordinates to the planes'. */
    int32_t shift_y;
    int32_t left; /* The margins, of SIFT_BORDER at least. */
    int32_t top;
    int32_t right;
    int32_t bottom;
    uint32_t may_defer;
} sift_bounds;

/* The same as clml_keypoint. */
typedef struct sift_keypoint {
    float x;
    float y;
    float size;
    float angle;
    float response;
    int32_t octave;
    int32_t layer;
} sift_keypoint;

/* The order of a result: by x, y, falling size and angle. */
static inline int sift_compare_keypoints(sift_keypoint a, sift_keypoint b)
{
    const float difference = a.x != b.x         ? a.x - b.x
                             : a.y != b.y       ? a.y - b.y
                             : a.size != b.size ? b.size - a.size
                                                : a.angle - b.angle;
    return (difference > 0) - (difference < 0);
}

/* The search for extrema cuts an octave into tasks of one vector by `task_rows`. */
static inline uint32_t sift_search_columns(sift_plane plane, uint32_t vector)
{
    return (plane.width - SIFT_BORDER + vector - 1) / vector;
}

static inline uint32_t sift_search_tasks(sift_plane plane, uint32_t vector, uint32_t task_rows)
{
    const uint32_t rows = plane.height - 2 * SIFT_BORDER;
    return sift_search_columns(plane, vector) * ((rows + task_rows - 1) / task_rows);
}

#endif
