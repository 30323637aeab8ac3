/* Stands in for coco.c in a build without the feature `text`. */
#include "face/annotations/annotations.h"

clml_status coco_read(clml_annotations *set G_GNUC_UNUSED, const char *text G_GNUC_UNUSED,
                      const char *path G_GNUC_UNUSED, clml_error *error)
{
    return text_check_feature(error);
}
