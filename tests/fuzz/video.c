/* YUV4MPEG2. Each plane of each frame is drawn on, as facedetect does. */
#include <string.h>

#include "facedetect/y4m.h"
#include "fuzz/fuzz.h"

enum {
    MAX_PIXELS = 1 << 12
};

static void draw_on(const y4m_reader *reader, uint8_t *frame)
{
    static const uint8_t WHITE[CANVAS_MAX_CHANNELS] = {255};
    const rect whole = {0, 0, reader->planes[0].width, reader->planes[0].height};
    for (size_t i = 0; i < reader->plane_count; i++) {
        const canvas plane = y4m_plane(reader, frame, i);
        draw_mosaic(&plane, whole, 2);
        draw_outline(&plane, whole, 1, WHITE);
    }
    g_autofree uint8_t *grey = g_malloc(rect_area(whole));
    y4m_to_grey(reader, frame, grey);
    MUST(reader->frames_per_second >= 0);
}

static bool run(fuzz_input input)
{
    FILE *stream = input.size > 0 ? fmemopen(input.data, input.size, "rb") : NULL;
    if (!stream) {
        return false;
    }
    y4m_reader reader;
    bool is_sound = y4m_open(&reader, stream, "video", MAX_PIXELS, &fuzz_error);
    uint8_t *frame = is_sound ? g_malloc(reader.frame_bytes) : NULL;
    size_t passed_on = reader.header.length;
    while (is_sound && !y4m_has_ended(&reader)) {
        y4m_line line;
        is_sound = y4m_read_frame(&reader, &line, frame, &fuzz_error);
        if (is_sound) {
            MUST(memcmp(line.text, input.data + passed_on, line.length) == 0);
            passed_on += line.length + reader.frame_bytes;
            draw_on(&reader, frame);
        }
    }
    MUST(is_sound ? passed_on == input.size : fuzz_error.message[0] != '\0');
    g_free(frame);
    fclose(stream);
    return is_sound;
}

static void add_seeds(GPtrArray *seeds, const char *source)
{
    (void)source;
    SEED(seeds, "YUV4MPEG2 W2 H2 F25:1 Ip A1:1 C420jpeg XYSCSS=420JPEG\nFRAME\nabcdefFRAME\nghijkl",
         0);
    SEED(seeds, "YUV4MPEG2 W3 H1 Cmono\nFRAME Ib\nabc", 0);
    SEED(seeds, "YUV4MPEG2 H1 W5 XYSCSS=411 XCOLORRANGE=FULL\nFRAME\nabcdefghi", 0);
    SEED(seeds, "YUV4MPEG2 W1 H1 C444alpha\nFRAME\nabcd", 0);
}

const fuzz_target FUZZ_VIDEO = {"video", run, add_seeds};
