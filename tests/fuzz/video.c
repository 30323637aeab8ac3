/* YUV4MPEG2. Each plane of each frame is drawn on, as facedetect does. */
#include <clml/face_edit.h>
#include <string.h>

#include "fuzz/fuzz.h"

enum {
    MAX_PIXELS = 1 << 12
};

static void draw_on(clml_video_frame *frame)
{
    const clml_video_info *video = frame->video;
    const clml_face whole = {0, 0, video->width, video->height, 1, 0};
    MUST(clml_face_outline_frame(frame, &(clml_faces){1, &whole, NULL}, &whole, NULL) == CLML_OK);
    g_autofree uint8_t *grey = g_malloc((size_t)video->width * video->height);
    MUST(clml_video_frame_to_gray(frame, grey, NULL) == CLML_OK);
    MUST(video->frames_per_second >= 0);
}

static void blur(clml_video_frame **frame)
{
    const clml_video_info *video = (*frame)->video;
    const clml_face whole = {0, 0, video->width, video->height, 1, 0};
    clml_face_blur_queue *queue = NULL;
    MUST(clml_face_blur_queue_create(video, CLML_FACE_HOLD_DEFAULT, NULL, &queue, NULL) == CLML_OK);
    MUST(clml_face_blur_queue_add(queue, frame, &(clml_faces){1, &whole, NULL}, NULL) == CLML_OK);
    MUST(clml_face_blur_queue_take(queue, true, frame, NULL) == CLML_OK && *frame);
    clml_face_blur_queue_destroy(queue);
}

static bool run(fuzz_input input)
{
    FILE *stream = input.size > 0 ? fmemopen(input.data, input.size, "rb") : NULL;
    if (!stream) {
        return false;
    }
    clml_video_reader *reader = NULL;
    clml_video_frame *frame = NULL;
    clml_status status =
        clml_video_reader_create("video", stream, MAX_PIXELS, &reader, &fuzz_error);
    size_t passed_on = reader ? clml_video_reader_get_info(reader)->header.size : 0;
    while (reader && (status = clml_video_read(reader, &frame, &fuzz_error)) == CLML_OK && frame) {
        MUST(memcmp(frame->encoded.data, input.data + passed_on, frame->encoded.size) == 0);
        passed_on += frame->encoded.size;
        blur(&frame);
        draw_on(frame);
    }
    MUST(status == CLML_OK ? passed_on == input.size : fuzz_error.message[0] != '\0');
    clml_video_reader_destroy(reader);
    fclose(stream);
    return status == CLML_OK;
}

static void add_seeds(GPtrArray *seeds, const char *source)
{
    (void)source;
    SEED(seeds, "YUV4MPEG2 W2 H2 F25:1 Ip A1:1 C420jpeg XYSCSS=420JPEG\nFRAME\nabcdefFRAME\nghijkl",
         0);
    SEED(seeds, "YUV4MPEG2 W3 H1 Cmono\nFRAME Ib\nabc", 0);
    SEED(seeds, "YUV4MPEG2 H1 W5 XYSCSS=411 XCOLORRANGE=FULL\nFRAME\nabcdefghi", 0);
    SEED(seeds, "YUV4MPEG2 W1 H1 C422p10\nFRAME\nabcdef", 0);
    SEED(seeds, "YUV4MPEG2 W1 H1 C444alpha\nFRAME\nabcd", 0);
}

const fuzz_target FUZZ_VIDEO = {"video", run, add_seeds};
