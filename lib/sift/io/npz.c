/* A zip archive of NumPy arrays, in the conventions of clml_keypoint. */
#include <stdlib.h>
#include <string.h>
#include <zip.h>

#include "core/error.h"
#include "core/file.h"
#include "sift/io/fields.h"
#include "sift/io/formats.h"
#include "sift/model/features.h"
#include "tensor/io/npy.h"

typedef enum member {
    MEMBER_KEYPOINTS,
    MEMBER_SIZES,
    MEMBER_ANGLES,
    MEMBER_RESPONSES,
    MEMBER_OCTAVES,
    MEMBER_LAYERS,
    MEMBER_DESCRIPTORS, /* The last with a row for each keypoint. */
    MEMBER_IMAGE_SIZE,
    MEMBER_DOUBLING,
    MEMBER_COUNT,
} member;

static const struct {
    const char *name;
    clml_dtype dtype;
    clml_shape shape; /* Rows and columns, whatever the rank. 0 rows are one for each keypoint. */
    size_t keypoint_offset;
} MEMBERS[MEMBER_COUNT] = {
    {"keypoints.npy", CLML_DTYPE_FLOAT32, {2, {0, 2}}, offsetof(clml_keypoint, x)},
    {"sizes.npy", CLML_DTYPE_FLOAT32, {1, {0, 1}}, offsetof(clml_keypoint, size)},
    {"angles.npy", CLML_DTYPE_FLOAT32, {1, {0, 1}}, offsetof(clml_keypoint, angle)},
    {"responses.npy", CLML_DTYPE_FLOAT32, {1, {0, 1}}, offsetof(clml_keypoint, response)},
    {"octaves.npy", CLML_DTYPE_INT32, {1, {0, 1}}, offsetof(clml_keypoint, octave)},
    {"layers.npy", CLML_DTYPE_INT32, {1, {0, 1}}, offsetof(clml_keypoint, layer)},
    {"descriptors.npy", CLML_DTYPE_UINT8, {2, {0, CLML_SIFT_DESCRIPTOR_BYTES}}, 0},
    {"image_size.npy", CLML_DTYPE_UINT32, {1, {2, 1}}, 0},
    {"doubling.npy", CLML_DTYPE_UINT32, {0, {1, 1}}, 0},
};

enum {
    DOS_DATE_1980 = 0x21, /* A fixed date, so that equal features give equal files. */
    READ_CHUNK_BYTES = 1 << 16,
};

static bool write_member(const clml_features *features, member m, array *out)
{
    const uint32_t image_size[] = {features->image_width, features->image_height};
    const uint32_t doubling = features->doubling;
    clml_shape shape = MEMBERS[m].shape;
    const size_t row_bytes = shape.sides[1] * clml_dtype_bytes(MEMBERS[m].dtype);
    size_t stride_bytes = row_bytes;
    const uint8_t *items = features->descriptors;
    if (m > MEMBER_DESCRIPTORS) {
        items = (const uint8_t *)(m == MEMBER_IMAGE_SIZE ? image_size : &doubling);
    } else if (features->count > 0) {
        shape.sides[0] = features->count;
        if (m != MEMBER_DESCRIPTORS) {
            items = (const uint8_t *)features->keypoints + MEMBERS[m].keypoint_offset;
            stride_bytes = sizeof(clml_keypoint);
        }
    }
    char header[NPY_MAX_WRITTEN_HEADER_BYTES];
    const size_t header_bytes = npy_write_header(MEMBERS[m].dtype, &shape, header);
    char *at = array_extend(out, size_add(header_bytes, size_mul(shape.sides[0], row_bytes)), 1);
    if (!at) {
        return false;
    }
    memcpy(at, header, header_bytes);
    for (size_t row = 0; row < shape.sides[0]; row++) {
        memcpy(at + header_bytes + row * row_bytes, items + row * stride_bytes, row_bytes);
    }
    return true;
}

static bool add_member(zip_t *archive, const char *name, const array *content)
{
    zip_source_t *source = zip_source_buffer(archive, content->items, content->count, 0);
    const zip_int64_t index = source ? zip_file_add(archive, name, source, 0) : -1;
    if (index < 0) {
        zip_source_free(source);
        return false;
    }
    return zip_set_file_compression(archive, index, ZIP_CM_STORE, 0) == 0 &&
           zip_file_set_dostime(archive, index, 0, DOS_DATE_1980, 0) == 0;
}

static bool pack(const array contents[MEMBER_COUNT], zip_source_t *target, array *out)
{
    zip_t *archive = zip_open_from_source(target, ZIP_TRUNCATE, NULL);
    if (!archive) {
        return false;
    }
    zip_source_keep(target); /* Closing the archive gives up one reference. */
    bool is_added = true;
    for (member m = 0; m < MEMBER_COUNT && is_added; m++) {
        is_added = add_member(archive, MEMBERS[m].name, &contents[m]);
    }
    if (!is_added || zip_close(archive) != 0) {
        zip_discard(archive);
        return false;
    }
    zip_stat_t info;
    if (zip_source_stat(target, &info) != 0 || zip_source_open(target) != 0) {
        return false;
    }
    void *space = array_extend(out, info.size, 1);
    return space && zip_source_read(target, space, info.size) == (zip_int64_t)info.size;
}

clml_status npz_write(const clml_features *features, clml_bytes **out, clml_error *error)
{
    array contents[MEMBER_COUNT] = {0};
    bool is_written = true;
    for (member m = 0; m < MEMBER_COUNT && is_written; m++) {
        is_written = write_member(features, m, &contents[m]);
    }
    zip_source_t *target = zip_source_buffer_create(NULL, 0, 0, NULL);
    array packed = {0};
    is_written = is_written && target && pack(contents, target, &packed);
    zip_source_free(target);
    for (member m = 0; m < MEMBER_COUNT; m++) {
        free(contents[m].items);
    }
    if (!is_written) {
        free(packed.items);
        return FAIL_MEMORY(error, "the .npz file");
    }
    return bytes_adopt(packed.items, packed.count, out, error);
}

typedef struct npz_reader {
    zip_t *archive;
    uint64_t max_bytes;
    uint64_t stated_bytes; /* Of the members so far, unpacked. */
    array contents[MEMBER_COUNT];
    npy_array arrays[MEMBER_COUNT]; /* Without items if absent. */
} npz_reader;

static clml_status fail_as(zip_error_t *cause, clml_error *error)
{
    return zip_error_code_zip(cause) == ZIP_ER_MEMORY
               ? FAIL_MEMORY(error, "the archive")
               : FAIL(error, CLML_ERROR_MALFORMED, "%s", zip_error_strerror(cause));
}

/* Reads to the end, where libzip compares the checksum. */
static clml_status unpack(zip_file_t *file, uint64_t stated_bytes, array *content,
                          clml_error *error)
{
    zip_int64_t got = 0;
    do {
        void *space = array_extend(content, READ_CHUNK_BYTES, 1);
        if (!space) {
            return FAIL_MEMORY(error, "the array");
        }
        got = zip_fread(file, space, READ_CHUNK_BYTES);
        if (got < 0) {
            return fail_as(zip_file_get_error(file), error);
        }
        content->count -= READ_CHUNK_BYTES - (size_t)got;
        if (content->count > stated_bytes) {
            return FAIL(error, CLML_ERROR_MALFORMED, "it is longer than the archive says");
        }
    } while (got > 0);
    return CLML_OK;
}

static clml_status read_member(npz_reader *reader, member m, bool is_needed, clml_error *error)
{
    zip_stat_t info;
    if (zip_stat(reader->archive, MEMBERS[m].name, 0, &info) != 0) {
        return is_needed ? FAIL(error, CLML_ERROR_MALFORMED, "the archive lacks it") : CLML_OK;
    }
    if (info.size > reader->max_bytes - reader->stated_bytes) {
        return FAIL(error, CLML_ERROR_LIMIT, "it unpacks past the limit of %ju bytes",
                    (uintmax_t)reader->max_bytes);
    }
    reader->stated_bytes += info.size;
    zip_file_t *file = zip_fopen(reader->archive, MEMBERS[m].name, 0);
    if (!file) {
        return fail_as(zip_get_error(reader->archive), error);
    }
    const clml_status status = unpack(file, info.size, &reader->contents[m], error);
    zip_fclose(file);
    TRY(status);
    npy_array *got = &reader->arrays[m];
    TRY(npy_parse(reader->contents[m].items, reader->contents[m].count, got, error));
    const size_t *wanted = MEMBERS[m].shape.sides;
    const size_t rows = wanted[0] ? wanted[0] : npy_side(&reader->arrays[MEMBER_KEYPOINTS], 0);
    if (got->shape.rank > 2) {
        return FAIL(error, CLML_ERROR_UNSUPPORTED, "it has %zu dimensions, not at most two",
                    got->shape.rank);
    }
    if (npy_side(got, 0) != rows || (rows > 0 && npy_side(got, 1) != wanted[1])) {
        return FAIL(error, CLML_ERROR_MALFORMED, "its shape is %zu by %zu, not %zu by %zu",
                    npy_side(got, 0), npy_side(got, 1), rows, wanted[1]);
    }
    return CLML_OK;
}

static double get_real(const npz_reader *reader, member m, size_t row, size_t column)
{
    return reader->arrays[m].items ? npy_get(&reader->arrays[m], row, column) : 0;
}

static clml_status get_whole(const npz_reader *reader, member m, size_t row, size_t column,
                             int32_t min, int32_t max, int32_t *value, clml_error *error)
{
    const double real = get_real(reader, m, row, column);
    TRY(error_in_file(MEMBERS[m].name, check_whole(real, "a value", min, max, error), error));
    *value = (int32_t)real;
    return CLML_OK;
}

static clml_status read_descriptor(const npz_reader *reader, size_t row, uint8_t *descriptor,
                                   clml_error *error)
{
    const npy_array *from = &reader->arrays[MEMBER_DESCRIPTORS];
    if (from->dtype == CLML_DTYPE_UINT8 && !from->is_fortran_order) {
        memcpy(descriptor, from->items + row * CLML_SIFT_DESCRIPTOR_BYTES,
               CLML_SIFT_DESCRIPTOR_BYTES);
        return CLML_OK;
    }
    for (size_t i = 0; i < CLML_SIFT_DESCRIPTOR_BYTES; i++) {
        int32_t value = 0;
        TRY(get_whole(reader, MEMBER_DESCRIPTORS, row, i, 0, UINT8_MAX, &value, error));
        descriptor[i] = (uint8_t)value;
    }
    return CLML_OK;
}

static clml_status read_row(const npz_reader *reader, size_t row, features_block *block,
                            clml_error *error)
{
    clml_keypoint *point = &block->keypoints[row];
    *point = (clml_keypoint){
        .x = (float)get_real(reader, MEMBER_KEYPOINTS, row, 0),
        .y = (float)get_real(reader, MEMBER_KEYPOINTS, row, 1),
        .size = (float)get_real(reader, MEMBER_SIZES, row, 0),
        .angle = (float)get_real(reader, MEMBER_ANGLES, row, 0),
        .response = (float)get_real(reader, MEMBER_RESPONSES, row, 0),
    };
    TRY(get_whole(reader, MEMBER_OCTAVES, row, 0, INT32_MIN, INT32_MAX, &point->octave, error));
    TRY(get_whole(reader, MEMBER_LAYERS, row, 0, INT32_MIN, INT32_MAX, &point->layer, error));
    TRY(read_descriptor(reader, row, block->descriptors + row * CLML_SIFT_DESCRIPTOR_BYTES, error));
    return keypoint_accept(point, error);
}

static clml_status read_arrays(const npz_reader *reader, clml_sift_doubling usual_doubling,
                               features_block *block, clml_error *error)
{
    int32_t width = 0;
    int32_t height = 0;
    int32_t doubling = (int32_t)usual_doubling;
    TRY(get_whole(reader, MEMBER_IMAGE_SIZE, 0, 0, 0, INT32_MAX, &width, error));
    TRY(get_whole(reader, MEMBER_IMAGE_SIZE, 1, 0, 0, INT32_MAX, &height, error));
    if (reader->arrays[MEMBER_DOUBLING].items) {
        TRY(get_whole(reader, MEMBER_DOUBLING, 0, 0, 0, CLML_SIFT_DOUBLING_NONE, &doubling, error));
    }
    block->result.image_width = (uint32_t)width;
    block->result.image_height = (uint32_t)height;
    block->result.doubling = (clml_sift_doubling)doubling;
    for (size_t row = 0; row < block->result.count; row++) {
        const clml_status status = read_row(reader, row, block, error);
        if (status != CLML_OK) {
            error_prefix(error, "row %zu", row);
            return status;
        }
    }
    return CLML_OK;
}

static clml_status read_archive(npz_reader *reader, const clml_feature_read_options *options,
                                clml_features **out, clml_error *error)
{
    for (member m = 0; m < MEMBER_COUNT; m++) {
        const bool is_needed =
            m <= MEMBER_SIZES || (m == MEMBER_DESCRIPTORS && !options->allow_no_descriptors);
        TRY(error_in_file(MEMBERS[m].name, read_member(reader, m, is_needed, error), error));
    }
    features_block *block = NULL;
    TRY(features_create(NULL, npy_side(&reader->arrays[MEMBER_KEYPOINTS], 0), &block, error));
    const clml_status status = read_arrays(reader, options->doubling, block, error);
    *out = &block->result;
    if (status != CLML_OK) {
        g_clear_pointer(out, clml_features_free);
    }
    return status;
}

clml_status npz_read(const void *data, size_t size, const clml_feature_read_options *options,
                     clml_features **out, clml_error *error)
{
    zip_error_t cause;
    zip_error_init(&cause);
    zip_source_t *source = zip_source_buffer_create(data, size, 0, &cause);
    npz_reader reader = {
        .archive = source ? zip_open_from_source(source, ZIP_RDONLY, &cause) : NULL,
        .max_bytes = options->max_bytes,
    };
    const bool is_out_of_memory = zip_error_code_zip(&cause) == ZIP_ER_MEMORY;
    zip_error_fini(&cause);
    if (!reader.archive) {
        zip_source_free(source);
        return is_out_of_memory ? FAIL_MEMORY(error, "the archive")
                                : FAIL(error, CLML_ERROR_MALFORMED, "not a whole .npz file");
    }
    const clml_status status = read_archive(&reader, options, out, error);
    zip_discard(reader.archive);
    for (member m = 0; m < MEMBER_COUNT; m++) {
        free(reader.contents[m].items);
    }
    return status;
}
