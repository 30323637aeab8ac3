/* COCO's one JSON file of pictures, classes and boxes, which refer to each other by id. */
#include "face/annotations/annotations.h"
#include "text/json_reader.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

typedef struct coco_reader {
    clml_annotations *set;
    GHashTable *pictures; /* By id: the index, plus 1. */
    GHashTable *classes;  /* By id: the name. */
    clml_error *error;
} coco_reader;

/* Converters write ids as numbers or as strings, and mix the two. */
static char *id_of(const json_t *object, const char *key)
{
    const json_t *id = json_object_get(object, key);
    return json_is_string(id)    ? g_strdup(json_string_value(id))
           : json_is_integer(id) ? g_strdup_printf("%" JSON_INTEGER_FORMAT, json_integer_value(id))
           : json_is_real(id)    ? g_strdup_printf("%.17g", json_real_value(id))
                                 : g_strdup("(none)");
}

/* Roboflow puts some numbers in quotes. */
static bool read_number(const json_t *value, double *out)
{
    *out = json_is_true(value) ? 1 : json_number_value(value);
    return json_is_string(value) ? annotations_number(span_of(json_string_value(value)), out)
                                 : json_is_number(value);
}

static bool is_set(const json_t *object, const char *key)
{
    double value = 0;
    read_number(json_object_get(object, key), &value);
    return value != 0;
}

static clml_status read_image(const coco_reader *reader, const json_t *image, const char *path)
{
    const char *name = json_string_value(json_object_get(image, "file_name"));
    g_autofree char *id = id_of(image, "id");
    if (!name || g_hash_table_contains(reader->pictures, id)) {
        return FAIL(reader->error, CLML_ERROR_MALFORMED, "the image with the id %.40s %s", id,
                    name ? "is listed twice" : "has no file_name");
    }
    size_t index = 0;
    TRY(annotations_find_picture(reader->set, name, path, &index, reader->error));
    listed_picture *picture = annotations_picture(reader->set, index);
    if (!read_number(json_object_get(image, "width"), &picture->stated_width) ||
        !read_number(json_object_get(image, "height"), &picture->stated_height)) {
        picture->stated_width = 0;
    }
    g_hash_table_insert(reader->pictures, g_steal_pointer(&id), GSIZE_TO_POINTER(index + 1));
    return CLML_OK;
}

static clml_status read_box(const coco_reader *reader, const json_t *annotation, size_t number)
{
    g_autofree char *image_id = id_of(annotation, "image_id");
    g_autofree char *class_id = id_of(annotation, "category_id");
    const size_t picture = GPOINTER_TO_SIZE(g_hash_table_lookup(reader->pictures, image_id));
    const char *name = g_hash_table_size(reader->classes)
                           ? g_hash_table_lookup(reader->classes, class_id)
                           : class_id;
    if (picture == 0 || !name) {
        return FAIL(reader->error, CLML_ERROR_MALFORMED, "annotation %zu has the unknown %s %.40s",
                    number, name ? "image_id" : "category_id", name ? image_id : class_id);
    }
    double at[4];
    for (size_t i = 0; i < COUNT_OF(at); i++) {
        if (!read_number(json_array_get(json_object_get(annotation, "bbox"), i), &at[i])) {
            return FAIL(reader->error, CLML_ERROR_MALFORMED,
                        "annotation %zu has no bbox of 4 numbers", number);
        }
    }
    const bool is_ignored = is_set(annotation, "iscrowd") || is_set(annotation, "ignore");
    const marked_box box = {picture - 1, name,          "annotation",  number,    at[0],
                            at[1],       at[0] + at[2], at[1] + at[3], is_ignored};
    return annotations_add_box(reader->set, box, reader->error);
}

static clml_status parse(const char *text, json_t **root, clml_error *error)
{
    json_reader in = {.lines = {.next = text}};
    g_auto(array) mended = {0};
    json_piece piece;
    TRY(json_reader_next(&in, &mended, &piece, error));
    return piece.line && !piece.is_in_array ? json_piece_parse(&mended, &piece, root, error)
                                            : CLML_OK;
}

clml_status coco_read(clml_annotations *set, const char *text, const char *path, clml_error *error)
{
    set->info.format = CLML_ANNOTATIONS_COCO;
    g_autoptr(json_t) root = NULL;
    TRY(parse(text, &root, error));
    const json_t *images = json_object_get(root, "images");
    const json_t *boxes = json_object_get(root, "annotations");
    const json_t *categories = json_object_get(root, "categories");
    if (!json_is_array(images) || !json_is_array(boxes)) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "this JSON is not COCO, which has the lists \"images\" and \"annotations\"");
    }
    g_autoptr(GHashTable) pictures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) classes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    const coco_reader reader = {set, pictures, classes, error};
    for (size_t i = 0; i < json_array_size(categories); i++) {
        const json_t *category = json_array_get(categories, i);
        g_hash_table_insert(classes, id_of(category, "id"),
                            id_of(category, json_object_get(category, "name") ? "name" : "id"));
    }
    for (size_t i = 0; i < json_array_size(images); i++) {
        TRY(read_image(&reader, json_array_get(images, i), path));
    }
    for (size_t i = 0; i < json_array_size(boxes); i++) {
        TRY(read_box(&reader, json_array_get(boxes, i), i + 1));
    }
    return CLML_OK;
}
