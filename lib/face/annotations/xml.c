/* The two formats in XML: Pascal VOC's file for one picture, and dlib's for a whole set. */
#include <float.h>

#include "face/annotations/annotations.h"

static bool is_named(const xml_element *element, const char *name)
{
    return strcmp(element->name, name) == 0;
}

static const char *child_text(const xml_element *parent, const char *name)
{
    const xml_element *child = parent ? xml_find(parent, name) : NULL;
    return child ? child->text : "";
}

static bool child_is_true(const xml_element *parent, const char *name)
{
    return span_is_listed(span_of(child_text(parent, name)), "1|true|yes");
}

static clml_status read_four(const xml_element *parent, const char *const names[4], float values[4],
                             clml_error *error)
{
    for (size_t i = 0; i < 4; i++) {
        TRY(xml_child_float(parent, names[i], FLT_MAX, &values[i], error));
    }
    return CLML_OK;
}

clml_status voc_read(clml_annotations *set, const xml_element *root, size_t picture,
                     clml_error *error)
{
    listed_picture *listed = annotations_picture(set, picture);
    const xml_element *size = xml_find(root, "size");
    if (!annotations_number(span_of(child_text(size, "width")), &listed->stated_width) ||
        !annotations_number(span_of(child_text(size, "height")), &listed->stated_height)) {
        listed->stated_width = 0;
    }
    XML_FOR_EACH(object, root)
    {
        if (!is_named(object, "object")) {
            continue;
        }
        const xml_element *corners = NULL;
        float at[4];
        TRY(xml_require(object, "bndbox", &corners, error));
        TRY(read_four(corners, (const char *const[]){"xmin", "ymin", "xmax", "ymax"}, at, error));
        /* Pixels count from 1, and both corners are inside. Equal corners are a stray click. */
        const marked_box box = {picture,
                                child_text(object, "name"),
                                "line",
                                object->line,
                                .left = at[2] > at[0] ? at[0] - 1 : at[2],
                                .top = at[3] > at[1] ? at[1] - 1 : at[3],
                                .right = at[2],
                                .bottom = at[3],
                                .is_ignored = child_is_true(object, "difficult")};
        TRY(annotations_add_box(set, box, error));
    }
    return CLML_OK;
}

static clml_status read_dlib_image(clml_annotations *set, const xml_element *image,
                                   const char *path, clml_error *error)
{
    const xml_element *file = NULL;
    size_t picture = 0;
    TRY(xml_require(image, "file", &file, error));
    TRY(annotations_find_picture(set, file->text, path, &picture, error));
    XML_FOR_EACH(element, image)
    {
        if (!is_named(element, "box")) {
            continue;
        }
        float at[4];
        TRY(read_four(element, (const char *const[]){"left", "top", "width", "height"}, at, error));
        const marked_box box = {picture,
                                child_text(element, "label"),
                                "line",
                                element->line,
                                .left = at[0],
                                .top = at[1],
                                .right = (double)at[0] + at[2],
                                .bottom = (double)at[1] + at[3],
                                .is_ignored = child_is_true(element, "ignore") ||
                                              child_is_true(element, "difficult")};
        TRY(annotations_add_box(set, box, error));
    }
    return CLML_OK;
}

clml_status dlib_read(clml_annotations *set, const xml_element *root, const char *path,
                      clml_error *error)
{
    if (!is_named(root, "dataset")) {
        return FAIL(error, CLML_ERROR_MALFORMED, "the XML starts with <%.40s>, %s", root->name,
                    is_named(root, "annotation")       ? "as VOC does: give the whole folder"
                    : is_named(root, "opencv_storage") ? "so it is a cascade, not annotations"
                                                       : "not with dlib's <dataset>");
    }
    set->info.format = CLML_ANNOTATIONS_DLIB;
    const xml_element *images = NULL;
    TRY(xml_require(root, "images", &images, error));
    XML_FOR_EACH(image, images)
    {
        TRY(is_named(image, "image") ? read_dlib_image(set, image, path, error) : CLML_OK);
    }
    return CLML_OK;
}
