/* libtiff on a file in memory, with its messages recorded instead of printed. */
#ifndef IMAGE_TIFF_JOB_H
#define IMAGE_TIFF_JOB_H

#include <tiffio.h>

#include "core/sizes.h"
#include "image/late_library.h"

#define TIFF_FUNCTIONS(X)                   \
    X(TIFFClientOpenExt)                    \
    X(TIFFClose)                            \
    X(TIFFFlush)                            \
    X(TIFFGetField)                         \
    X(TIFFGetFieldDefaulted)                \
    X(TIFFGetStrileByteCount)               \
    X(TIFFGetStrileOffset)                  \
    X(TIFFIsCODECConfigured)                \
    X(TIFFIsTiled)                          \
    X(TIFFLastDirectory)                    \
    X(TIFFNumberOfStrips)                   \
    X(TIFFNumberOfTiles)                    \
    X(TIFFOpenOptionsAlloc)                 \
    X(TIFFOpenOptionsFree)                  \
    X(TIFFOpenOptionsSetErrorHandlerExtR)   \
    X(TIFFOpenOptionsSetWarningHandlerExtR) \
    X(TIFFRGBAImageBegin)                   \
    X(TIFFRGBAImageEnd)                     \
    X(TIFFRGBAImageGet)                     \
    X(TIFFReadDirectory)                    \
    X(TIFFReadEncodedStrip)                 \
    X(TIFFReadEncodedTile)                  \
    X(TIFFSetField)                         \
    X(TIFFWriteScanline)

/* Filled once a job has been opened. */
extern struct tiff_functions {
    TIFF_FUNCTIONS(LATE_MEMBER)
} libtiff;

enum {
    TIFF_MESSAGE_BYTES = 1024, /* What TIFFRGBAImageBegin may write. */
};

/* Start it with the file to read, or as {0} to write one. */
typedef struct tiff_job {
    TIFF *tiff;
    const uint8_t *data;
    size_t size, position;
    array written;
    char problem[TIFF_MESSAGE_BYTES]; /* The first that libtiff reported. */
} tiff_job;

/* `mode` is TIFFOpen's. If libtiff refuses the file, this succeeds and leaves `tiff` NULL. */
clml_status tiff_job_open(tiff_job *job, const char *mode, clml_error *error);
void tiff_job_close(tiff_job *job);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tiff_job, tiff_job_close)

#endif
