/* A set of annotations, and what the readers of its formats share. A reader lists pictures, and
 * marks boxes of every class as its file states them. annotations_finish does the rest. */
#ifndef FACE_ANNOTATIONS_ANNOTATIONS_H
#define FACE_ANNOTATIONS_ANNOTATIONS_H

#include <clml/annotations.h>
#include <clml/file_list.h>

#include "face/io/cascade_xml.h"
#include "text/text.h"

typedef struct listed_picture {
    clml_annotated_picture shown;
    const char *source;  /* The file that names it, or NULL. */
    double stated_width; /* 0 if the file states no size. */
    double stated_height;
    uint32_t orientation;
    bool is_sideways; /* The stated size is that of the pixels as stored. */
} listed_picture;

typedef struct marked_box {
    size_t picture;
    const char *class_name; /* "" if it has none. */
    const char *unit;       /* With `number`, its place in the picture's source: "line", 12. */
    size_t number;
    double left; /* Pixels, or in YOLO shares of the picture. */
    double top;
    double right;
    double bottom;
    bool is_ignored;
} marked_box;

struct clml_annotations {
    clml_annotations_info info;
    GStringChunk *strings;
    GHashTable *by_path; /* A picture's index, plus 1. */
    array pictures;      /* listed_picture */
    array marks;         /* marked_box */
    array boxes;         /* clml_annotated_box */
    GPtrArray *warnings;
    uint8_t *samples; /* The pixels of a .vec file. */
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(clml_annotations, clml_annotations_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(clml_file_list, clml_file_list_free)

static inline listed_picture *annotations_picture(const clml_annotations *set, size_t index)
{
    return (listed_picture *)set->pictures.items + index;
}

clml_annotations *annotations_create(void);
/* A copy that lasts as long as the set. Equal strings get the same address. */
const char *annotations_keep(clml_annotations *set, const char *text);
void annotations_warn(clml_annotations *set, const char *format, ...) PRINTF_LIKE(2);
/* The index plus 1, or 0 if the picture is not listed. */
size_t annotations_picture_number(const clml_annotations *set, const char *path);
/* A path that is listed already keeps its index. */
clml_status annotations_add_picture(clml_annotations *set, const char *path, const char *source,
                                    size_t *index, clml_error *error);
/* The same for a name in the file `source`. It is looked for beside that file, in the usual folders
 * nearby, and in the working folder. */
clml_status annotations_find_picture(clml_annotations *set, const char *name, const char *source,
                                     size_t *index, clml_error *error);
clml_status annotations_add_box(clml_annotations *set, marked_box box, clml_error *error);
/* Measures the pictures, and keeps the boxes of one class, clipped. */
clml_status annotations_finish(clml_annotations *set, const char *class_name, clml_error *error);

/* Fails if a picture with an object is also a background. `backgrounds` may be NULL. */
clml_status annotations_check_apart(const clml_annotations *objects,
                                    const clml_annotations *backgrounds, clml_error *error);

/* Reads a whole field as a finite number. */
bool annotations_number(text_span field, double *out);
/* The messages of these and of the readers below do not name the file. */
clml_status annotations_read_text(input_source source, clml_bytes **out, clml_error *error);
clml_status annotations_read_xml(input_source source, xml_document *out, clml_error *error);

clml_status voc_read(clml_annotations *set, const xml_element *root, size_t picture,
                     clml_error *error);
clml_status dlib_read(clml_annotations *set, const xml_element *root, const char *path,
                      clml_error *error);
clml_status coco_read(clml_annotations *set, const char *text, const char *path, clml_error *error);
clml_status info_read(clml_annotations *set, const char *text, const char *path, clml_error *error);
bool info_sniff(const char *text);
clml_status vec_read(clml_annotations *set, const clml_bytes *file, const char *path,
                     const clml_annotations_options *options, clml_error *error);
bool vec_sniff(const clml_bytes *file);

/* Declare it as `g_auto(yolo_classes) classes = {0}`. */
typedef struct yolo_classes {
    string_list names; /* If there are none, a class's number is its name. */
    const char *path;
    bool has_keypoints;
} yolo_classes;

static inline void yolo_classes_free(yolo_classes *classes)
{
    strings_free(&classes->names);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yolo_classes, yolo_classes_free)

bool yolo_is_class_file(const char *path);
clml_status yolo_read_classes(const char *path, yolo_classes *classes, clml_error *error);
clml_status yolo_read(clml_annotations *set, const char *text, const yolo_classes *classes,
                      size_t picture, clml_error *error);
bool yolo_sniff(const char *text);

/* VOC, YOLO or crops. Its messages name the file. */
clml_status folder_read(clml_annotations *set, const char *path, clml_error *error);

#endif
