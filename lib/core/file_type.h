/* Telling a file's format from its first bytes. */
#ifndef CORE_FILE_TYPE_H
#define CORE_FILE_TYPE_H

#include <clml/image.h>

/* A known format that has no codec here is CLML_ERROR_UNSUPPORTED, with how to convert it. */
clml_status sniff_image(const uint8_t *data, size_t size, clml_image_codec *codec,
                        clml_error *error);

/* CLML_ERROR_UNSUPPORTED, with what to do, for a workbook, a document, an archive or an image. */
clml_status sniff_text(const void *data, size_t size, clml_error *error);

#endif
