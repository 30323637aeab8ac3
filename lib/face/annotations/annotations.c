/* The set itself: its pictures, and the way from marked boxes to checked ones. */
#include "face/annotations/annotations.h"

#include <math.h>
#include <stdlib.h>

#include "core/parallel.h"
#include "image/codec.h"
#include "image/orientation.h"
#include "text/number.h"

enum {
    STRING_BLOCK_BYTES = 1 << 12,
    MAX_NAMED_CLASSES = 20,
    MIRRORED_X = 1 << 2 | 1 << 3 | 1 << 7 | 1 << 8, /* EXIF orientations, before any transposing. */
    MIRRORED_Y = 1 << 3 | 1 << 4 | 1 << 6 | 1 << 7,
};

/* Tools differ by a pixel in where they count from, so this much is clipped without a word. */
static const double QUIET_CLIP_PIXELS = 1.5;

clml_annotations *annotations_create(void)
{
    clml_annotations *set = g_new0(clml_annotations, 1);
    set->strings = g_string_chunk_new(STRING_BLOCK_BYTES);
    set->by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    set->warnings = g_ptr_array_new_with_free_func(g_free);
    return set;
}

void clml_annotations_destroy(clml_annotations *annotations)
{
    if (annotations) {
        g_string_chunk_free(annotations->strings);
        g_hash_table_unref(annotations->by_path);
        g_ptr_array_unref(annotations->warnings);
        array_free(&annotations->pictures);
        array_free(&annotations->marks);
        array_free(&annotations->boxes);
        free(annotations->samples);
        g_free(annotations);
    }
}

const char *annotations_keep(clml_annotations *set, const char *text)
{
    return text ? g_string_chunk_insert_const(set->strings, text) : NULL;
}

void annotations_warn(clml_annotations *set, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(set->warnings, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

bool annotations_number(text_span field, double *out)
{
    return span_length(field) > 0 && number_read(field.start, field.end, '.', out) == field.end &&
           isfinite(*out);
}

size_t annotations_picture_number(const clml_annotations *set, const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return GPOINTER_TO_SIZE(g_hash_table_lookup(set->by_path, absolute));
}

clml_status annotations_add_picture(clml_annotations *set, const char *path, const char *source,
                                    size_t *index, clml_error *error)
{
    const listed_picture picture = {.shown.name = annotations_keep(set, path),
                                    .source = annotations_keep(set, source)};
    size_t number = annotations_picture_number(set, path);
    if (number == 0) {
        if (!array_add(&set->pictures, &picture, 1, sizeof picture)) {
            return FAIL_MEMORY(error, "the list of pictures");
        }
        number = set->pictures.count;
        g_hash_table_insert(set->by_path, g_canonicalize_filename(path, NULL),
                            GSIZE_TO_POINTER(number));
    }
    *index = number - 1;
    return CLML_OK;
}

clml_status annotations_add_box(clml_annotations *set, marked_box box, clml_error *error)
{
    box.class_name = annotations_keep(set, box.class_name ? box.class_name : "");
    return array_add(&set->marks, &box, 1, sizeof box) ? CLML_OK : FAIL_MEMORY(error, "the boxes");
}

static clml_status measure(size_t index, G_GNUC_UNUSED size_t thread, void *user, clml_error *error)
{
    listed_picture *listed = annotations_picture(user, index);
    clml_picture *picture = NULL;
    TRY(error_in_file(listed->source, clml_picture_load(listed->shown.name, NULL, &picture, error),
                      error));
    const uint32_t width = listed->shown.width = picture->image.width;
    const uint32_t height = listed->shown.height = picture->image.height;
    listed->orientation = picture->orientation;
    clml_picture_free(picture);
    if (listed->stated_width <= 0 || listed->stated_height <= 0 ||
        (listed->stated_width == width && listed->stated_height == height)) {
        return CLML_OK;
    }
    listed->is_sideways = orientation_swaps_axes(listed->orientation) &&
                          listed->stated_width == height && listed->stated_height == width;
    return listed->is_sideways
               ? CLML_OK
               : FAIL(error, CLML_ERROR_MALFORMED,
                      "%s: the boxes are for a picture of %gx%g, but %s is %ux%u; was it resized "
                      "or turned after they were drawn?",
                      listed->source, listed->stated_width, listed->stated_height,
                      listed->shown.name, width, height);
}

/* From the pixels as stored to the upright picture. */
static marked_box turn_upright(marked_box box, const listed_picture *picture)
{
    const bool swaps = orientation_swaps_axes(picture->orientation);
    const double width = swaps ? picture->shown.height : picture->shown.width;
    const double height = swaps ? picture->shown.width : picture->shown.height;
    const bool flips_x = MIRRORED_X >> picture->orientation & 1;
    const bool flips_y = MIRRORED_Y >> picture->orientation & 1;
    const double starts[2] = {flips_x ? width - box.right : box.left,
                              flips_y ? height - box.bottom : box.top};
    const double sides[2] = {box.right - box.left, box.bottom - box.top};
    box.left = starts[swaps];
    box.top = starts[!swaps];
    box.right = box.left + sides[swaps];
    box.bottom = box.top + sides[!swaps];
    return box;
}

/* Puts the box into pixels of the upright picture, and clips it. False if nothing is left. */
static bool place_box(clml_annotations *set, marked_box *box, bool is_chosen)
{
    const listed_picture *picture = annotations_picture(set, box->picture);
    const double width = picture->shown.width;
    const double height = picture->shown.height;
    if (set->info.format == CLML_ANNOTATIONS_YOLO) {
        box->left *= width;
        box->right *= width;
        box->top *= height;
        box->bottom *= height;
    } else if (picture->is_sideways || set->info.format == CLML_ANNOTATIONS_DLIB) {
        *box = turn_upright(*box, picture); /* dlib reads no EXIF. */
    }
    const marked_box whole = *box;
    const double excess =
        fmax(fmax(-box->left, -box->top), fmax(box->right - width, box->bottom - height));
    box->left = fmax(box->left, 0);
    box->top = fmax(box->top, 0);
    box->right = fmin(box->right, width);
    box->bottom = fmin(box->bottom, height);
    const bool is_kept = box->right - box->left >= 1 && box->bottom - box->top >= 1;
    if (!is_kept || (is_chosen && !box->is_ignored && excess > QUIET_CLIP_PIXELS)) {
        const char *fault = !(whole.right - whole.left >= 1)   ? "has no width in"
                            : !(whole.bottom - whole.top >= 1) ? "has no height in"
                            : is_kept                          ? "reaches outside"
                                                               : "lies outside";
        annotations_warn(set, "%s: %s %zu: the box %s %s (%gx%g), and is %s", picture->source,
                         box->unit, box->number, fault, picture->shown.name, width, height,
                         is_kept ? "clipped" : "left out");
    }
    return is_kept;
}

/* Sets `chosen` to the class's name as the marks have it. */
static clml_status choose_class(clml_annotations *set, const char *wanted, const char **chosen,
                                clml_error *error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) list = g_string_new("");
    *chosen = annotations_keep(set, "");
    const marked_box *marks = set->marks.items;
    for (size_t i = 0; i < set->marks.count; i++) {
        const char *name = marks[i].class_name;
        if (!marks[i].is_ignored && g_hash_table_add(seen, (char *)name)) {
            const size_t count = g_hash_table_size(seen);
            if (count <= MAX_NAMED_CLASSES) {
                g_string_append_printf(list, "%s\"%.40s\"", count > 1 ? ", " : "", name);
            }
            g_string_append(list, count == MAX_NAMED_CLASSES + 1 ? " and more" : "");
            *chosen = name;
        }
    }
    const unsigned count = g_hash_table_size(seen);
    if (!wanted || (count == 0 && !set->info.are_crops)) {
        return count > 1
                   ? FAIL(error, CLML_ERROR_ARGUMENT,
                          "there are %u classes, so choose one with --class: %s", count, list->str)
                   : CLML_OK;
    }
    const bool has_names = count > 1 || **chosen;
    *chosen = annotations_keep(set, wanted);
    return g_hash_table_contains(seen, *chosen)
               ? CLML_OK
               : FAIL(error, CLML_ERROR_ARGUMENT, "no object has the class \"%.100s\"; %s%s",
                      wanted, has_names ? "the classes are " : "these annotations name no classes",
                      has_names ? list->str : "");
}

static clml_status keep_boxes(clml_annotations *set, const char *chosen, clml_error *error)
{
    marked_box *marks = set->marks.items;
    size_t kept = 0;
    for (size_t i = 0; i < set->marks.count; i++) {
        marked_box box = marks[i];
        const bool is_chosen = box.class_name == chosen;
        /* A box without a name, among named ones, may be of any class. */
        box.is_ignored |= !is_chosen;
        if (place_box(set, &box, is_chosen) && (is_chosen || !*box.class_name)) {
            marks[kept++] = box;
            annotations_picture(set, box.picture)->shown.box_count++;
            set->info.object_count += !box.is_ignored;
        }
    }
    clml_annotated_box *boxes = array_append(&set->boxes, kept + 1, sizeof *boxes);
    if (!boxes) {
        return FAIL_MEMORY(error, "the boxes");
    }
    for (size_t i = 0; i < set->pictures.count; i++) {
        clml_annotated_picture *picture = &annotations_picture(set, i)->shown;
        picture->boxes = boxes;
        boxes += picture->box_count;
        picture->box_count = 0;
    }
    for (const marked_box *box = marks; kept > 0; box++, kept--) {
        clml_annotated_picture *picture = &annotations_picture(set, box->picture)->shown;
        ((clml_annotated_box *)picture->boxes)[picture->box_count++] =
            (clml_annotated_box){(float)box->left, (float)box->top, (float)(box->right - box->left),
                                 (float)(box->bottom - box->top), box->is_ignored};
    }
    array_free(&set->marks);
    return CLML_OK;
}

clml_status annotations_finish(clml_annotations *set, const char *class_name, clml_error *error)
{
    clml_annotations_info *info = &set->info;
    info->picture_count = set->pictures.count;
    info->are_crops =
        info->format == CLML_ANNOTATIONS_VEC || info->format == CLML_ANNOTATIONS_CROPS;
    const char *chosen = NULL;
    TRY(choose_class(set, class_name, &chosen, error));
    if (!set->samples) {
        TRY(parallel_try(set->pictures.count, 0, measure, set, error));
    }
    for (size_t i = 0; info->are_crops && i < set->pictures.count; i++) {
        const clml_annotated_picture *crop = &annotations_picture(set, i)->shown;
        TRY(annotations_add_box(set, (marked_box){i, .right = crop->width, .bottom = crop->height},
                                error));
    }
    TRY(keep_boxes(set, chosen, error));
    info->warnings = (clml_names){(const char *const *)set->warnings->pdata, set->warnings->len};
    return CLML_OK;
}

clml_status annotations_check_apart(const clml_annotations *objects,
                                    const clml_annotations *backgrounds, clml_error *error)
{
    for (size_t i = 0; backgrounds && i < backgrounds->pictures.count; i++) {
        const char *path = annotations_picture(backgrounds, i)->shown.name;
        const size_t number = annotations_picture_number(objects, path);
        if (number > 0 && annotations_picture(objects, number - 1)->shown.box_count > 0) {
            return FAIL(error, CLML_ERROR_ARGUMENT,
                        "%s is among the backgrounds, but %s; keep the two in separate folders",
                        path, objects->info.are_crops ? "also among the crops" : "has an object");
        }
    }
    return CLML_OK;
}

const clml_annotations_info *clml_annotations_get_info(const clml_annotations *annotations)
{
    return annotations ? &annotations->info : NULL;
}

const clml_annotated_picture *clml_annotations_get_picture(const clml_annotations *annotations,
                                                           size_t picture)
{
    return annotations && picture < annotations->pictures.count
               ? &annotations_picture(annotations, picture)->shown
               : NULL;
}

static clml_status copy_sample(const uint8_t *pixels, const clml_annotated_picture *sample,
                               clml_picture **out, clml_error *error)
{
    *out = calloc(1, sizeof **out);
    if (!*out) {
        return FAIL_MEMORY(error, "a picture");
    }
    (*out)->orientation = ORIENTATION_UPRIGHT;
    TRY(codec_allocate(*out, sample->width, sample->height, CLML_PIXEL_GRAY8, error));
    memcpy((*out)->pixels, pixels, (size_t)sample->width * sample->height);
    return CLML_OK;
}

clml_status clml_annotations_read_picture(const clml_annotations *annotations, size_t picture,
                                          clml_picture **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(annotations, error);
    const clml_annotated_picture *listed = clml_annotations_get_picture(annotations, picture);
    if (!listed) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "there is no picture %zu among %zu", picture,
                    annotations->pictures.count);
    }
    const size_t area = (size_t)listed->width * listed->height;
    clml_status status = annotations->samples ? copy_sample(annotations->samples + picture * area,
                                                            listed, out, error)
                                              : clml_picture_load(listed->name, NULL, out, error);
    if (status == CLML_OK &&
        ((*out)->image.width != listed->width || (*out)->image.height != listed->height)) {
        status = FAIL(error, CLML_ERROR_IO, "%s: the picture has changed its size", listed->name);
    }
    if (status != CLML_OK) {
        g_clear_pointer(out, clml_picture_free);
    }
    return status;
}
