/* OpenCV's two cascade formats. */
#ifndef FACE_IO_CASCADE_READ_H
#define FACE_IO_CASCADE_READ_H

#include "face/io/cascade_xml.h"
#include "face/model/cascade.h"

/* Fills a zeroed cascade from <opencv_storage>, with every invariant but the stages' units. The
 * caller destroys the cascade whether or not this succeeds. */
clml_status cascade_read(const xml_element *storage, clml_cascade *cascade, clml_error *error);

#endif
