/* Reads what --json printed, after a person has edited it. Whatever could leave a face bare by
 * mistake is an error. */
#include <inttypes.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/message.h"
#include "common/path.h"
#include "facedetect/job.h"

enum {
    MAX_FILE_BYTES = 1 << 30,
    MAX_COORDINATE = 1 << 24,
};

static const double ROUNDING = 0.501; /* Of a box's edges, to whole pixels. */

/* All that the file lists for one picture or frame. */
typedef struct listing {
    double width; /* 0 if not stated. */
    double height;
    GArray *faces; /* listed_face */
} listing;

typedef struct listed_face {
    double x, y, width, height, score, neighbors;
    clml_face_pose pose; /* Its width is 0 if there is none. */
} listed_face;

static void free_listing(void *user)
{
    listing *listed = user;
    g_array_unref(listed->faces);
    g_free(listed);
}

/* Any name of a file gives the same key. */
static char *key_of(const char *path, int64_t frame)
{
    char *real = path_is_standard(path) ? NULL : realpath(path, NULL);
    char *key = g_strdup_printf("%" PRId64 " %s", frame, real ? real : path);
    free(real);
    return key;
}

static bool read_face(json_t *value, listed_face *out, clml_error *error)
{
    *out = (listed_face){.score = 1};
    json_t *pose = NULL;
    json_error_t cause;
    if (json_unpack_ex(value, &cause, 0, "{sF sF sF sF s?F s?F s?o}", "x", &out->x, "y", &out->y,
                       "width", &out->width, "height", &out->height, "score", &out->score,
                       "neighbors", &out->neighbors, "pose", &pose) != 0) {
        return CLI_FAIL(error,
                        "a face needs the numbers \"x\", \"y\", \"width\" and \"height\" (%s)",
                        cause.text);
    }
    if (out->width < 1 || out->height < 1 ||
        fabs(out->x) + fabs(out->y) + out->width + out->height > MAX_COORDINATE) {
        return CLI_FAIL(error, "the box %g %g %g %g is empty or too large; give it in pixels",
                        out->x, out->y, out->width, out->height);
    }
    double p[5] = {0};
    if (pose && json_unpack(pose, "[FFFFF!]", p, p + 1, p + 2, p + 3, p + 4) != 0) {
        return CLI_FAIL(error, "\"pose\" needs five numbers; delete it to cover the box");
    }
    out->pose =
        (clml_face_pose){(float)p[0], (float)p[1], (float)p[2], (float)p[3], .angle = (float)p[4]};
    return true;
}

/* Entries for the same picture add up. */
static bool read_entry(GHashTable *table, json_t *value, clml_error *error)
{
    const char *name = NULL;
    const char *base64 = NULL;
    json_int_t frame = -1;
    listing stated = {0};
    json_t *faces = NULL;
    json_error_t cause;
    if (json_unpack_ex(value, &cause, 0, "{ss s?s s?I s?F s?F so}", "file", &name, "file_base64",
                       &base64, "frame", &frame, "width", &stated.width, "height", &stated.height,
                       "faces", &faces) != 0 ||
        !json_is_array(faces)) {
        return CLI_FAIL(error, "an entry needs a \"file\" and a list of \"faces\" (%s)",
                        *cause.text ? cause.text : "that is no list");
    }
    gsize size = 0;
    g_autofree char *exact = base64 ? (char *)g_base64_decode(base64, &size) : NULL;
    g_autofree char *path = exact ? g_strndup(exact, size) : g_strdup(name);
    if (frame <= 0 && !path_is_standard(path) && !g_file_test(path, G_FILE_TEST_EXISTS)) {
        message_warning("--boxes lists %s, which does not exist", path);
    }
    g_autofree char *key = key_of(path, frame);
    listing *listed = g_hash_table_lookup(table, key);
    if (!listed) {
        stated.faces = g_array_new(FALSE, FALSE, sizeof(listed_face));
        listed = g_memdup2(&stated, sizeof stated);
        g_hash_table_insert(table, g_steal_pointer(&key), listed);
    }
    for (size_t i = 0; i < json_array_size(faces); i++) {
        listed_face face;
        clml_error why;
        if (!read_face(json_array_get(faces, i), &face, &why)) {
            return CLI_FAIL(error, "face %zu of %s: %s", i + 1, name, why.message);
        }
        g_array_append_val(listed->faces, face);
    }
    return true;
}

/* Blanks the commas that deleting a face leaves behind, and those between entries. */
static void drop_stray_commas(char *text)
{
    char *previous = NULL; /* The last character that is not white space. */
    int64_t depth = 0;
    for (char *at = text; *at; at++) {
        if (*at == '"') {
            for (; at[1] && *++at != '"';) {
                at += *at == '\\' && at[1];
            }
        } else if (*at == ']' || *at == '}') {
            depth--;
            if (previous && *previous == ',') {
                *previous = ' ';
            }
        } else if (*at == ',' && (depth <= 0 || strchr("[{,", *previous))) {
            *at = ' ';
        }
        depth += *at == '[' || *at == '{';
        previous = g_ascii_isspace(*at) ? previous : at;
    }
}

/* Windows programs write a byte-order mark, and PowerShell's > writes UTF-16. */
static char *read_text(const char *path, clml_error *error)
{
    clml_bytes *bytes = NULL;
    if (clml_input_read(path, NULL, MAX_FILE_BYTES, &bytes, error) != CLML_OK) {
        return NULL;
    }
    const char *data = bytes->size > 0 ? (const char *)bytes->data : "";
    const bool is_wide = bytes->size >= 2 && (uint8_t)data[0] >= 0xFE;
    const size_t mark = bytes->size >= 3 && memcmp(data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    char *text = is_wide ? g_convert(data, (gssize)bytes->size, "UTF-8", "UTF-16", NULL, NULL, NULL)
                 : memchr(data, 0, bytes->size) ? NULL
                                                : g_strndup(data + mark, bytes->size - mark);
    clml_bytes_free(bytes);
    if (!text) {
        cli_record_error(error, "%s: not text; --boxes takes what --json printed", path_name(path));
    }
    return text;
}

/* The text is a series of entries, or of lists of them, laid out in any way. */
GHashTable *boxes_load(const char *path, clml_error *error)
{
    g_autofree char *text = read_text(path, error);
    if (!text) {
        return NULL;
    }
    drop_stray_commas(text);
    g_autoptr(GHashTable) table =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_listing);
    const char *end = text + strlen(text);
    int line = 1;
    for (const char *at = text, *next = text; at < end; line += *at++ == '\n') {
        if (at < next || g_ascii_isspace(*at)) {
            continue;
        }
        json_error_t syntax;
        json_t *value =
            json_loadb(at, end - at, JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES, &syntax);
        clml_error cause;
        bool is_read = value || CLI_FAIL(&cause, "not the JSON of --json: %s", syntax.text);
        for (size_t i = 0; is_read && i < (json_is_array(value) ? json_array_size(value) : 1);
             i++) {
            is_read =
                read_entry(table, json_is_array(value) ? json_array_get(value, i) : value, &cause);
        }
        const int bad_line = value ? line : line + syntax.line - 1;
        json_decref(value);
        if (!is_read) {
            cli_record_error(error, "%s: line %d: %s", path_name(path), bad_line, cause.message);
            return NULL;
        }
        next = at + syntax.position;
    }
    if (g_hash_table_size(table) == 0) {
        cli_record_error(error, "%s: it lists no picture", path_name(path));
        return NULL;
    }
    return g_steal_pointer(&table);
}

/* The pixels that a rectangle touches, within the picture. It may be empty. */
static clml_face clip(double left, double top, double right, double bottom,
                      const picture_info *picture)
{
    const uint32_t x = (uint32_t)CLAMP(floor(left), 0, picture->width);
    const uint32_t y = (uint32_t)CLAMP(floor(top), 0, picture->height);
    return (clml_face){x, y, (uint32_t)CLAMP(ceil(right), 0, picture->width) - x,
                       .height = (uint32_t)CLAMP(ceil(bottom), 0, picture->height) - y};
}

/* Whether the box is still the one around the pose. If it has been edited, it replaces the pose. */
static bool fits_pose(const listed_face *face, const picture_info *picture)
{
    const clml_face_pose *pose = &face->pose;
    const double cosine = fabs(cos(pose->angle * G_PI / 180));
    const double sine = fabs(sin(pose->angle * G_PI / 180));
    const double x = (cosine * pose->width + sine * pose->height) / 2;
    const double y = (sine * pose->width + cosine * pose->height) / 2;
    const double errors[] = {fmax(pose->center_x - x, 0) - face->x,
                             fmax(pose->center_y - y, 0) - face->y,
                             fmin(pose->center_x + x, picture->width) - face->x - face->width,
                             fmin(pose->center_y + y, picture->height) - face->y - face->height};
    bool fits = pose->width > 0;
    for (size_t i = 0; i < G_N_ELEMENTS(errors); i++) {
        fits &= fabs(errors[i]) <= ROUNDING;
    }
    return fits;
}

static const listing *find_listing(const face_job *job, const picture_info *picture,
                                   const char *name, clml_error *error)
{
    g_autofree char *key = key_of(job->sources->paths->pdata[picture->input], picture->frame);
    const listing *listed = g_hash_table_lookup(job->boxes, key);
    const char *list = path_name(job->options->boxes_path);
    if (!listed) {
        cli_record_error(error,
                         "%s: not written, because %s does not list it; to write it unblurred, "
                         "list it with \"faces\": []",
                         name, list);
    } else if ((listed->width > 0 && listed->width != picture->width) ||
               (listed->height > 0 && listed->height != picture->height)) {
        cli_record_error(error, "%s: not written, because it is %ux%u, but %gx%g in %s", name,
                         picture->width, picture->height, listed->width, listed->height, list);
        return NULL;
    }
    return listed;
}

clml_faces *boxes_find(const face_job *job, const picture_info *picture, clml_error *error)
{
    const char *path = path_name(job->sources->paths->pdata[picture->input]);
    g_autofree char *name = picture->frame < 0
                                ? g_strdup(path)
                                : g_strdup_printf("%s: frame %" PRId64, path, picture->frame);
    const listing *listed = find_listing(job, picture, name, error);
    if (!listed) {
        return NULL;
    }
    const size_t count = listed->faces->len;
    g_autofree clml_faces *result =
        g_malloc(sizeof *result + count * (sizeof(clml_face) + sizeof(clml_face_pose)));
    clml_face *boxes = (clml_face *)(result + 1);
    clml_face_pose *poses = (clml_face_pose *)(boxes + count);
    *result = (clml_faces){count, boxes, poses};
    for (size_t i = 0; i < count; i++) {
        const listed_face *face = &g_array_index(listed->faces, listed_face, i);
        boxes[i] = clip(face->x, face->y, face->x + face->width, face->y + face->height, picture);
        if (boxes[i].width == 0 || boxes[i].height == 0) {
            cli_record_error(error, "%s: not written, because the box %g %g %g %g lies outside it",
                             name, face->x, face->y, face->width, face->height);
            return NULL;
        }
        boxes[i].score = (float)CLAMP(face->score, -MAX_COORDINATE, MAX_COORDINATE);
        boxes[i].neighbors = (uint32_t)CLAMP(face->neighbors, 0, UINT32_MAX);
        poses[i] = fits_pose(face, picture)
                       ? face->pose
                       : (clml_face_pose){(float)(face->x + face->width / 2),
                                          (float)(face->y + face->height / 2), (float)face->width,
                                          .height = (float)face->height};
    }
    return g_steal_pointer(&result);
}
