/* The way from a file to a tensor, and back. */
#ifndef IMFILTER_FILES_H
#define IMFILTER_FILES_H

#include "common/json_line.h"
#include "common/outputs.h"
#include "imfilter/options.h"

/* Makes a call of the library a link in a chain of &&. */
#define OK(call) ((call) == CLML_OK)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(clml_tensor, clml_tensor_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(clml_tensor_file, clml_tensor_file_free)

extern const input_kind TENSOR_INPUTS;
/* What can be written under --format. */
output_kind files_output_kind(file_format format);
/* That of --format, or else of the extension, or else of the input. Under --levels, an
 * array's is PNG. */
file_format files_choose_format(const settings *given, const char *path,
                                const clml_tensor_file *origin);

/* It warns of what is left unread. */
bool files_read(const char *path, const clml_tensor_file_options *options, clml_tensor_file **out,
                clml_error *error);
/* It converts to `dtype`, unless that is the default. An integer that does not fit is an error. */
bool files_upload(clml_tensor_engine *engine, const clml_host_tensor *from, clml_dtype dtype,
                  clml_tensor **out, clml_error *error);

/* Elements that the tool owns. Start it as {0}, and end it with g_free(memory). */
typedef struct owned_tensor {
    clml_host_tensor view;
    void *memory;
} owned_tensor;

/* Gives it new, unset memory. The former is the caller's to free. */
bool files_allocate(clml_dtype dtype, const clml_shape *shape, owned_tensor *out,
                    clml_error *error);
bool files_download(clml_tensor *tensor, owned_tensor *out, clml_error *error);

typedef struct output_file {
    const char *path;
    file_format format; /* Not FORMAT_AUTO. */
    uint32_t quality;   /* 0 for the default. */
    levels levels;
    const clml_picture *origin; /* Gives the colour profile. May be NULL. */
} output_file;

/* It adds "output" to `line`, with the "shape" and "dtype" that were written. */
bool files_write(const output_file *file, const clml_host_tensor *tensor, json_t *line,
                 clml_error *error);

#endif
