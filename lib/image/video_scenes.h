/* Finds the cuts of a video. A false cut could uncover a face, so in doubt there is none. Frames
 * are compared by the correlation of their thumbnails, which a change of light leaves high. A cut
 * needs:
 *
 * - every frame of the window before it to be unlike every frame of the window after it, which
 *   rules out a flash, and something that passes the lens;
 * - a steady picture on both sides, which rules out a fast pan;
 * - no blank frame in either window. */
#ifndef IMAGE_VIDEO_SCENES_H
#define IMAGE_VIDEO_SCENES_H

#include <clml/video.h>

enum {
    SCENE_MIN_WINDOW = 12,
    SCENE_MAX_WINDOW = 30,
    SCENE_THUMBNAIL_SIDE = 12,
    SCENE_THUMBNAIL_CELLS = SCENE_THUMBNAIL_SIDE * SCENE_THUMBNAIL_SIDE,
};

typedef struct scene_thumbnail {
    float cells[SCENE_THUMBNAIL_CELLS]; /* With a mean of 0 and a length of 1. */
    bool is_blank;
} scene_thumbnail;

/* Set `window`, in frames, and leave the rest zero. */
typedef struct video_scenes {
    uint64_t window;
    uint64_t frame_count;
    scene_thumbnail recent[2 * SCENE_MAX_WINDOW]; /* A ring. */
} video_scenes;

/* Adds the next frame. If the last `window` frames start a scene, it gives the number of the first
 * of them, and otherwise 0. */
uint64_t video_scenes_add(video_scenes *self, const clml_video_frame *frame);

#endif
