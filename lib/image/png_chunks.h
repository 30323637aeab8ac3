/* What the PNG decoder learns from a file's chunks before libpng reads them. */
#ifndef IMAGE_PNG_CHUNKS_H
#define IMAGE_PNG_CHUNKS_H

#include <clml/base.h>

typedef struct png_summary {
    bool is_complete;        /* The chunks reach IEND. */
    bool has_more_pictures;  /* It is animated, or another PNG follows it. */
    size_t compressed_bytes; /* The total size of the IDAT chunks. */
    /* The file's gamma times 100,000, as libpng finds it from 1.6.47 on: sRGB's if there is that
     * chunk, or else gAMA's, or else 1. A profile counts for nothing. */
    int32_t gamma;
} png_summary;

png_summary png_summarize_chunks(const uint8_t *data, size_t size);

#endif
