/* SIFT features in the files of other programs. Each format keeps its own conventions, and is read
 * back into those of clml_keypoint. No call here needs a context or depends on the locale, and all
 * may run on several threads at once. */
#ifndef CLML_FEATURE_FILE_H
#define CLML_FEATURE_FILE_H

#include <clml/sift.h>

CLML_BEGIN_DECLS

/* LOWE, COLMAP and VLFEAT hold no response, octave or layer, which are read back as 0. Only NPZ
 * holds the image's size and every bit of each number. */
typedef enum clml_feature_format {
    CLML_FEATURES_AUTO = 0,
    CLML_FEATURES_TSV = 1,    /* A header that names the columns, then a line for each keypoint. */
    CLML_FEATURES_LOWE = 2,   /* The .key files of Lowe's program and of Bundler. */
    CLML_FEATURES_COLMAP = 3, /* What COLMAP's feature_importer reads. */
    CLML_FEATURES_VLFEAT = 4, /* The text of VLFeat's sift program. */
    CLML_FEATURES_NPZ = 5,    /* NumPy arrays; CLML_ERROR_UNSUPPORTED without libzip. */
} clml_feature_format;

/* The format that a path's extension stands for: .tsv, .key, .sift (VLFeat) or .npz, in any case.
 * Otherwise AUTO, as for COLMAP's .txt, which could be anything. */
CLML_API clml_feature_format clml_feature_format_of_path(const char *path);

/* The extension of a format's files, such as ".key"; "" for AUTO. Never NULL. */
CLML_API const char *clml_feature_format_extension(clml_feature_format format);
/* Whether the name shows a feature file: by one of the four extensions above, perhaps followed by
 * .gz, or as COLMAP's a.png.txt. The file is not opened. */
CLML_API bool clml_file_is_features(const char *path);

typedef struct clml_feature_write_options {
    size_t size;
    clml_feature_format format; /* AUTO: by the path's extension, or else TSV. */
    uint32_t flags;             /* None yet; must be 0. */
    /* Unless NULL, a TSV table gets a last column "file" with this path, so that the tables of
     * several images can be joined. The other formats ignore it. */
    const char *image_path;
} clml_feature_write_options;

#define CLML_FEATURE_WRITE_OPTIONS_INIT                                 \
    {                                                                   \
        sizeof(clml_feature_write_options), CLML_FEATURES_AUTO, 0, NULL \
    }
CLML_API void clml_feature_write_options_init(clml_feature_write_options *options, size_t size);

/* No keypoints make a valid file. The file appears whole or not at all. */
CLML_API clml_status clml_features_save(const clml_features *features, const char *path,
                                        const clml_feature_write_options *options,
                                        clml_error *error);
CLML_API clml_status clml_features_encode(const clml_features *features,
                                          const clml_feature_write_options *options,
                                          clml_bytes **out, clml_error *error);

#define CLML_DEFAULT_MAX_FEATURE_FILE_BYTES (UINT64_C(1) << 30)

/* For clml_sift_describe: the keypoints of LOWE, COLMAP and VLFEAT, whose scale is the blur at
 * which they were found, get CLML_SIFT_LAYER_BY_SIZE. */
#define CLML_FEATURES_LAYER_BY_SCALE UINT64_C(1)

typedef struct clml_feature_read_options {
    size_t size;
    /* AUTO: by content. Lowe's and COLMAP's files share a header, and one with a line for each
     * keypoint is taken for COLMAP's unless its path ends in .key or .key.gz. */
    clml_feature_format format;
    /* The result's, and so whether its positions get the quarter-pixel shift. The positions of a
     * TSV or NPZ file are kept as they are, and an NPZ file may name its own doubling. */
    clml_sift_doubling doubling;
    /* Also accept files without descriptors, as for clml_sift_describe, and give zeros for them. */
    bool allow_no_descriptors;
    const char *encoding; /* Of text. NULL: as a byte-order mark says, or else UTF-8. */
    uint64_t max_bytes;   /* More, before or after unpacking, is CLML_ERROR_LIMIT. */
    uint64_t flags;       /* 0, or CLML_FEATURES_LAYER_BY_SCALE. */
} clml_feature_read_options;

#define CLML_FEATURE_READ_OPTIONS_INIT                                                           \
    {                                                                                            \
        sizeof(clml_feature_read_options), CLML_FEATURES_AUTO, CLML_SIFT_DOUBLING_OPENCV, false, \
            NULL, CLML_DEFAULT_MAX_FEATURE_FILE_BYTES, 0                                         \
    }
CLML_API void clml_feature_read_options_init(clml_feature_read_options *options, size_t size);

/* Keeps the file's order. Text may be packed by gzip. An empty file is refused, unless the format
 * or the extension .sift makes it VLFeat's for no keypoints. So is a table whose column "file"
 * names several images. */
CLML_API clml_status clml_features_load(const char *path, const clml_feature_read_options *options,
                                        clml_features **out, clml_error *error);
CLML_API clml_status clml_features_decode(const void *data, size_t size,
                                          const clml_feature_read_options *options,
                                          clml_features **out, clml_error *error);

CLML_END_DECLS

#endif
