/* OpenCV's two cascade formats. */
#ifndef FACE_CASCADE_READ_H
#define FACE_CASCADE_READ_H

#include "face/cascade.h"
#include "face/cascade_xml.h"

/* Fills a zeroed cascade from <opencv_storage>, with every invariant but the stages' units. The
 * caller destroys the cascade whether or not this succeeds. */
clml_status cascade_read(const xml_element *storage, clml_cascade *cascade, clml_error *error);

#endif
