#include "image/tiff_job.h"

#include <string.h>

#include "core/error.h"
#include "image/codec.h"

struct tiff_functions libtiff;

#define ENTRY(name) {#name, (void *)&libtiff.name},
static const late_function functions[] = {TIFF_FUNCTIONS(ENTRY)};
static late_library library = {.file = CLML_TIFF_LIBRARY,
                               .folder = CLML_TIFF_FOLDER,
                               .functions = functions,
                               .function_count = COUNT_OF(functions)};

static tmsize_t on_read(thandle_t handle, void *buffer, tmsize_t wanted)
{
    tiff_job *job = handle;
    const size_t count = size_min((size_t)wanted, job->size - size_min(job->position, job->size));
    if (count > 0) {
        memcpy(buffer, job->data + job->position, count);
    }
    job->position += count;
    return (tmsize_t)count;
}

static tmsize_t on_write(thandle_t handle, void *buffer, tmsize_t count)
{
    tiff_job *job = handle;
    const size_t end = job->position + (size_t)count;
    if (end > job->size && !array_append(&job->written, end - job->size, 1)) {
        return -1;
    }
    memcpy((uint8_t *)job->written.items + job->position, buffer, (size_t)count);
    job->data = job->written.items;
    job->size = job->written.count;
    job->position = end;
    return count;
}

static toff_t on_seek(thandle_t handle, toff_t offset, int whence)
{
    tiff_job *job = handle;
    job->position = offset + (whence == SEEK_END   ? job->size
                              : whence == SEEK_CUR ? job->position
                                                   : 0);
    return job->position;
}

static toff_t on_size(thandle_t handle)
{
    return ((const tiff_job *)handle)->size;
}

static int on_close(G_GNUC_UNUSED thandle_t handle)
{
    return 0;
}

G_GNUC_PRINTF(4, 0)
static int on_error(G_GNUC_UNUSED TIFF *tiff, void *user, G_GNUC_UNUSED const char *module,
                    const char *format, va_list arguments)
{
    tiff_job *job = user;
    if (!*job->problem) {
        vsnprintf(job->problem, sizeof job->problem, format, arguments);
        job->problem[codec_printable_length(job->problem)] = '\0';
    }
    return true; /* Keeps it from the process's handler, which prints. */
}

/* Most warnings are about tags. These decoders only warn when they make up pixels. */
G_GNUC_PRINTF(4, 0)
static int on_warning(TIFF *tiff, void *user, const char *module, const char *format,
                      va_list arguments)
{
    const bool is_damage =
        module && (strcmp(module, "JPEGLib") == 0 || g_str_has_prefix(module, "Fax") ||
                   g_str_has_prefix(module, "PackBits"));
    return !is_damage || on_error(tiff, user, module, format, arguments);
}

clml_status tiff_job_open(tiff_job *job, const char *mode, clml_error *error)
{
    TRY(late_library_open(&library, error));
    TIFFOpenOptions *options = libtiff.TIFFOpenOptionsAlloc();
    if (!options) {
        return FAIL_MEMORY(error, "libtiff");
    }
    libtiff.TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, job);
    libtiff.TIFFOpenOptionsSetWarningHandlerExtR(options, on_warning, job);
    job->tiff = libtiff.TIFFClientOpenExt("TIFF", mode, job, on_read, on_write, on_seek, on_close,
                                          on_size, NULL, NULL, options);
    libtiff.TIFFOpenOptionsFree(options);
    return CLML_OK;
}

void tiff_job_close(tiff_job *job)
{
    if (job->tiff) {
        libtiff.TIFFClose(job->tiff);
    }
    array_free(&job->written);
}
