/* Tells which pictures --blur would leave undone, so that it can name them. */
#ifndef FACEDETECT_MEDIA_H
#define FACEDETECT_MEDIA_H

#include "common/picture_file.h"

/* In any format, read or not. It goes by the ending, or else by how the file starts. */
bool media_is_picture_or_video(const char *path);

#endif
