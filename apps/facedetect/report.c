#include "facedetect/report.h"

#include <inttypes.h>

#include "common/json_line.h"
#include "common/message.h"
#include "common/ranks.h"
#include "common/stream.h"

typedef struct subject {
    const char *path;
    const char *label; /* What ends each line of text, or NULL. */
    uint32_t orientation;
    json_int_t frame; /* -1 for an image. */
} subject;

static void print_json(FILE *stream, const findings *found, const subject *about)
{
    json_t *faces = json_array();
    for (size_t i = 0; i < found->chosen_count; i++) {
        const clml_face *face = &found->chosen[i];
        json_array_append_new(faces,
                              json_pack("{sI sI sI sI sI sf}", "x", (json_int_t)face->x, "y",
                                        (json_int_t)face->y, "width", (json_int_t)face->width,
                                        "height", (json_int_t)face->height, "neighbors",
                                        (json_int_t)face->neighbors, "score", face->score));
    }
    json_t *line = json_object();
    json_line_set_file(line, "file", about->path);
    if (about->frame >= 0) {
        json_object_set_new(line, "frame", json_integer(about->frame));
    }
    json_object_set_new(line, "width", json_integer(found->width));
    json_object_set_new(line, "height", json_integer(found->height));
    json_object_set_new(line, "orientation", json_integer(about->orientation));
    json_object_set_new(line, "faces", faces);
    json_line_print(stream, line);
}

/* A line break in a file name would read as another face. */
static void print_label(const char *label)
{
    g_autoptr(GString) line = g_string_append(g_string_new(" "), label);
    g_string_replace(line, "\n", "\\n", 0);
    clml_output_put(cli_stdout(), line->str);
}

static void print_text(const clml_face *face, bool as_center, const char *label)
{
    if (as_center) {
        clml_output_printf(cli_stdout(), "%" PRIu32 " %" PRIu32, face->x + face->width / 2,
                           face->y + face->height / 2);
    } else {
        clml_output_printf(cli_stdout(), "%" PRIu32 " %" PRIu32 " %" PRIu32 " %" PRIu32, face->x,
                           face->y, face->width, face->height);
    }
    if (label) {
        print_label(label);
    }
    clml_output_put(cli_stdout(), "\n");
}

static bool print_findings(report *self, const findings *found, const subject *about)
{
    const settings *given = self->given;
    self->has_face |= found->chosen_count > 0;
    if (given->query) {
        return true;
    }
    const bool is_stdout_taken = given->output && stream_is_standard(given->output);
    if (given->common.json) {
        progress_hide();
        print_json(is_stdout_taken ? stderr : stdout, found, about);
    } else if (!is_stdout_taken) {
        for (size_t i = 0; i < found->chosen_count; i++) {
            progress_hide();
            print_text(&found->chosen[i], given->center, about->label);
        }
    }
    const bool is_written = cli_flush();
    self->has_failed |= !is_written;
    return is_written;
}

bool report_image(report *self, const findings *found, const char *path, uint32_t orientation)
{
    const subject about = {path, self->is_batch ? path : NULL, orientation, -1};
    return print_findings(self, found, &about);
}

bool report_frame(report *self, const findings *found, const char *path, size_t frame)
{
    g_autofree char *number = g_strdup_printf("%zu", frame);
    const subject about = {path, number, 1, (json_int_t)frame};
    return print_findings(self, found, &about);
}

void report_failure(report *self, const char *message)
{
    message_error("%s", message);
    self->has_failed = true;
}

exit_status report_status(const report *self)
{
    if (self->has_failed) {
        return STATUS_FAILED;
    }
    /* Debian's facedetect exits with 2 for "no face". Under -q, nothing else does here. */
    return self->given->query && !self->has_face && ranks_is_first() ? STATUS_USAGE : STATUS_DONE;
}
