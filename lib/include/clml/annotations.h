/* Pictures with boxes around objects: what cascades are trained on and scored against. */
#ifndef CLML_ANNOTATIONS_H
#define CLML_ANNOTATIONS_H

#include <clml/face.h>

CLML_BEGIN_DECLS

/* Read-only once made: any number of threads may share one. */
typedef struct clml_annotations clml_annotations;

typedef enum clml_annotation_format {
    CLML_ANNOTATIONS_VOC = 1,
    CLML_ANNOTATIONS_YOLO = 2,
    CLML_ANNOTATIONS_COCO = 3,
    CLML_ANNOTATIONS_DLIB = 4,
    CLML_ANNOTATIONS_INFO = 5,
    CLML_ANNOTATIONS_VEC = 6,
    CLML_ANNOTATIONS_CROPS = 7,
    CLML_ANNOTATIONS_BACKGROUNDS = 8, /* Pictures with no object. */
} clml_annotation_format;

/* In pixels of the upright picture, inside it and not empty. Fixed. */
typedef struct clml_annotated_box {
    float x;
    float y;
    float width;
    float height;
    bool is_ignored; /* Difficult, a crowd or ignored: neither an object nor background. */
} clml_annotated_box;

typedef struct clml_annotated_picture {
    const char *name; /* Its path, or the .vec file's with the sample's number. */
    uint32_t width;
    uint32_t height;
    size_t box_count; /* Of the chosen class. A crop has one box, which is the whole of it. */
    const clml_annotated_box *boxes;
} clml_annotated_picture;

typedef struct clml_annotations_options {
    size_t size;
    const char *class_name; /* NULL if there is only one class. */
    uint32_t width;         /* Of a .vec file's samples, which the file does not state. */
    uint32_t height;
} clml_annotations_options;

#define CLML_ANNOTATIONS_OPTIONS_INIT                \
    {                                                \
        sizeof(clml_annotations_options), NULL, 0, 0 \
    }
CLML_API void clml_annotations_options_init(clml_annotations_options *options, size_t size);

/* Reads a VOC or YOLO folder, a COCO or dlib file, OpenCV's info or .vec file, or a folder of
 * crops. The content tells them apart, and "-" is standard input. Every picture is decoded once,
 * so one that is missing or damaged fails this call. So do a class that has no box, and several
 * classes without `class_name`. */
CLML_API clml_status clml_annotations_load(const char *path,
                                           const clml_annotations_options *options,
                                           clml_annotations **out, clml_error *error);
/* A picture, a folder of them, or OpenCV's list of backgrounds. */
CLML_API clml_status clml_annotations_load_backgrounds(const char *path, clml_annotations **out,
                                                       clml_error *error);
CLML_API void clml_annotations_destroy(clml_annotations *annotations);

typedef struct clml_annotations_info {
    clml_annotation_format format;
    size_t picture_count;
    size_t object_count;
    bool are_crops;      /* Each picture is one object, with no background. */
    clml_names warnings; /* A line for each thing that was left out or clipped, with its file. */
} clml_annotations_info;

/* These are valid as long as the annotations are. An index out of range gives NULL. */
CLML_API const clml_annotations_info *
clml_annotations_get_info(const clml_annotations *annotations);
CLML_API const clml_annotated_picture *
clml_annotations_get_picture(const clml_annotations *annotations, size_t picture);

/* Decodes a picture as GRAY8. */
CLML_API clml_status clml_annotations_read_picture(const clml_annotations *annotations,
                                                   size_t picture, clml_picture **out,
                                                   clml_error *error);

/* Fixed. */
typedef struct clml_cascade_score {
    size_t objects;
    size_t found;
    size_t false_boxes;
} clml_cascade_score;

/* Searches the pictures with the cascade. A box finds an object if its intersection over union is
 * at least 0.5, with the object's box as it is or grown to the window's shape. The best pairs are
 * taken first, and a second box on an object is false. A box that finds an ignored one, or lies at
 * least half inside it, counts neither way. A crop is resized to the window, and is found if that
 * one window passes. Progress counts pictures. */
CLML_API clml_status clml_cascade_evaluate(clml_context *context, const clml_cascade *cascade,
                                           const clml_annotations *annotations,
                                           const clml_face_options *options,
                                           clml_cascade_score *score, clml_error *error);

CLML_END_DECLS

#endif
