/* Prints the faces of an image or a frame, as text or JSON. */
#include <inttypes.h>

#include "common/json_line.h"
#include "common/message.h"
#include "common/path.h"
#include "facedetect/job.h"

/* A pose without landmarks only repeats a box, which was listed or predicted. */
static void set_pose(json_t *face, const clml_face_pose *pose)
{
    json_t *landmarks = json_array();
    bool has_landmarks = false;
    for (size_t i = 0; i < CLML_FACE_LANDMARKS; i++) {
        const float *point = pose->landmarks[i];
        has_landmarks |= point[0] != 0 || point[1] != 0;
        json_array_append_new(landmarks, json_pack("[ff]", point[0], point[1]));
    }
    if (has_landmarks || pose->angle != 0) {
        json_object_set_new(face, "pose",
                            json_pack("[fffff]", pose->center_x, pose->center_y, pose->width,
                                      pose->height, pose->angle));
    }
    if (has_landmarks) {
        json_object_set_new(face, "tilt", json_real(pose->tilt));
        json_object_set(face, "landmarks", landmarks);
    }
    json_decref(landmarks);
}

static void print_json(FILE *stream, const char *path, const picture_info *picture,
                       clml_faces found)
{
    json_t *faces = json_array();
    for (size_t i = 0; i < found.count; i++) {
        const clml_face *face = &found.faces[i];
        json_array_append_new(faces,
                              json_pack("{sI sI sI sI sI sf}", "x", (json_int_t)face->x, "y",
                                        (json_int_t)face->y, "width", (json_int_t)face->width,
                                        "height", (json_int_t)face->height, "neighbors",
                                        (json_int_t)face->neighbors, "score", face->score));
        if (found.poses) {
            set_pose(json_array_get(faces, i), &found.poses[i]);
        }
    }
    json_t *line = json_object();
    json_line_set_file(line, "file", path);
    if (picture->frame >= 0) {
        json_object_set_new(line, "frame", json_integer(picture->frame));
    }
    json_object_set_new(line, "width", json_integer(picture->width));
    json_object_set_new(line, "height", json_integer(picture->height));
    json_object_set_new(line, "orientation", json_integer(picture->orientation));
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

bool print_faces(face_job *job, const picture_info *picture, clml_faces faces)
{
    const tool_options *options = job->options;
    job->has_face |= faces.count > 0;
    if (options->query) {
        return true;
    }
    const char *path = job->sources->paths->pdata[picture->input];
    const bool is_stdout_taken = path_is_standard(options->output);
    if (options->common.json) {
        progress_hide();
        print_json(is_stdout_taken ? stderr : stdout, path, picture, faces);
    } else if (!is_stdout_taken) {
        const char *name = job->sources->is_batch ? path : NULL;
        g_autofree char *label = picture->frame < 0
                                     ? g_strdup(name)
                                     : g_strdup_printf("%" PRId64 "%s%s", picture->frame,
                                                       name ? " " : "", name ? name : "");
        for (size_t i = 0; i < faces.count; i++) {
            progress_hide();
            print_text(&faces.faces[i], options->center, label);
        }
    }
    const bool is_written = cli_flush();
    job->has_failed |= !is_written;
    return is_written;
}
