/* Programs, from the device's own list, the disk cache or source; and their kernels. */
#include <string.h>

#include "runtime/cache.h"
#include "runtime/internal.h"

/* Without -w, PoCL prints a count of its compiler's warnings to the user's terminal. */
static const char BUILD_OPTIONS[] = "-cl-std=CL1.2 -w";

enum {
    MAX_PROGRAMS = 256,
    MAX_DISK_BYTES = 256 << 20,
    TRIMS_PER_FILLING = 16, /* How often the folder is measured while so many bytes are stored. */
};

typedef struct program_entry {
    cl_program cl;
    char *key;
    GList link;
} program_entry;

void rt_programs_start(rt_programs *programs)
{
    *programs = (rt_programs){
        .by_key = g_hash_table_new(g_str_hash, g_str_equal),
        .max_count = MAX_PROGRAMS,
        .max_disk_bytes = MAX_DISK_BYTES,
        .announced = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
}

/* The driver keeps a program for as long as it has kernels. */
static void keep_newest(rt_programs *programs, size_t count)
{
    while (programs->by_use.length > count) {
        program_entry *entry = g_queue_pop_tail_link(&programs->by_use)->data;
        g_hash_table_remove(programs->by_key, entry->key);
        opencl.clReleaseProgram(entry->cl);
        g_free(entry->key);
        g_free(entry);
    }
}

void rt_programs_end(rt_programs *programs)
{
    keep_newest(programs, 0);
    g_clear_pointer(&programs->by_key, g_hash_table_unref);
    g_clear_pointer(&programs->announced, g_hash_table_unref);
}

/* A hash of everything that the binary depends on. */
static char *make_key(const rt_description *found, const char *source, const char *options)
{
    const char *parts[] = {
        source,
        options,
        found->info.platform,
        found->info.platform_version,
        found->info.name,
        found->info.opencl_version,
        found->info.driver_version,
    };
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        g_checksum_update(checksum, (const guchar *)parts[i], (gssize)strlen(parts[i]) + 1);
    }
    return g_strdup(g_checksum_get_string(checksum));
}

/* NULL if there is no usable binary, whatever the reason. */
static cl_program load_binary(rt_device *device, const char *key, const char *options)
{
    const clml_context *context = device->context;
    clml_bytes *binary;
    clml_error error;
    const clml_status status = cache_load(context->cache_dir, key, &binary, &error);
    if (status != CLML_OK) {
        if (status != CLML_ERROR_IO) {
            log_message(&context->log, CLML_LOG_WARNING, "kernel cache: %s; replacing it",
                        error.message);
        }
        return NULL;
    }
    cache_mark_used(context->cache_dir, key);
    const unsigned char *data = binary->data;
    cl_program program = opencl.clCreateProgramWithBinary(device->cl, 1, &device->description.id,
                                                          &binary->size, &data, NULL, NULL);
    clml_bytes_free(binary);
    if (program &&
        opencl.clBuildProgram(program, 1, &device->description.id, options, NULL, NULL)) {
        opencl.clReleaseProgram(program);
        return NULL;
    }
    return program;
}

/* Listing the folder takes time, so only the first of a device's binaries and then a few do it. */
static void count_stored(rt_programs *programs, const char *folder, size_t bytes)
{
    if (bytes < programs->bytes_until_trim) {
        programs->bytes_until_trim -= bytes;
        return;
    }
    cache_trim(folder, programs->max_disk_bytes);
    programs->bytes_until_trim = programs->max_disk_bytes / TRIMS_PER_FILLING;
}

static clml_status store_binary(rt_device *device, const char *key, cl_program program,
                                clml_error *error)
{
    const char *folder = device->context->cache_dir;
    size_t bytes = 0;
    TRY(CL_CALL(error, clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES, sizeof bytes, &bytes,
                NULL));
    if (bytes == 0) {
        return CLML_OK; /* The driver offers none. */
    }
    g_autoptr(GByteArray) binary = g_byte_array_set_size(g_byte_array_new(), bytes);
    TRY(CL_CALL(error, clGetProgramInfo, program, CL_PROGRAM_BINARIES, sizeof binary->data,
                &binary->data, NULL));
    TRY(cache_store(folder, key, binary->data, binary->len, error));
    count_stored(&device->programs, folder, bytes);
    return CLML_OK;
}

static clml_status fail_with_build_log(rt_device *device, cl_program program, clml_error *error)
{
    cl_device_id id = device->description.id;
    size_t bytes = 0;
    opencl.clGetProgramBuildInfo(program, id, CL_PROGRAM_BUILD_LOG, 0, NULL, &bytes);
    g_autofree char *log = g_malloc0(bytes + 1);
    opencl.clGetProgramBuildInfo(program, id, CL_PROGRAM_BUILD_LOG, bytes, log, NULL);
    return FAIL(error, CLML_ERROR_DEVICE, "%s", g_strstrip(log));
}

static clml_status compile(rt_device *device, const char *source, const char *options,
                           cl_program *out, clml_error *error)
{
    cl_int code;
    cl_program program = opencl.clCreateProgramWithSource(device->cl, 1, &source, NULL, &code);
    TRY(rt_check(code, "clCreateProgramWithSource", error));
    code = opencl.clBuildProgram(program, 1, &device->description.id, options, NULL, NULL);
    const clml_status status = code == CL_BUILD_PROGRAM_FAILURE
                                   ? fail_with_build_log(device, program, error)
                                   : rt_check(code, "clBuildProgram", error);
    if (status == CLML_OK) {
        *out = program;
    } else {
        opencl.clReleaseProgram(program);
    }
    return status;
}

static clml_status build(rt_device *device, const rt_program *program, const char *key,
                         const char *options, cl_program *out, clml_error *error)
{
    clml_context *context = device->context;
    const bool has_cache = *context->cache_dir != '\0';
    *out = has_cache ? load_binary(device, key, options) : NULL;
    if (*out) {
        return CLML_OK;
    }
    /* Generated programs come by the dozen under one name, and one notice explains the wait. */
    const bool is_news = g_hash_table_add(device->programs.announced, g_strdup(program->name));
    log_message(&context->log, is_news ? CLML_LOG_NOTICE : CLML_LOG_INFO,
                "compiling the %s kernels for %s%s", program->name, rt_device_name(device),
                has_cache ? " (first run only)" : "");
    const clml_status status = compile(device, program->source, options, out, error);
    if (status != CLML_OK) {
        error_prefix(error, "%s cannot compile the %s kernels", rt_device_name(device),
                     program->name);
        return status;
    }
    clml_error cause;
    if (has_cache && store_binary(device, key, *out, &cause) != CLML_OK) {
        log_message(&context->log, is_news ? CLML_LOG_WARNING : CLML_LOG_INFO,
                    "kernel cache: %s; every run will compile until CLML_CACHE_DIR names a "
                    "writable folder",
                    cause.message);
    }
    return CLML_OK;
}

/* The caller holds the build lock. The program is valid until it lets go of that. */
static clml_status find_or_build(rt_device *device, const rt_program *program, cl_program *out,
                                 clml_error *error)
{
    g_autofree char *options = g_strjoin(" ", BUILD_OPTIONS, program->defines, NULL);
    g_autofree char *key = make_key(&device->description, program->source, options);
    rt_programs *programs = &device->programs;
    program_entry *entry = g_hash_table_lookup(programs->by_key, key);
    if (entry) {
        g_queue_unlink(&programs->by_use, &entry->link);
    } else {
        const double start = rt_clock();
        TRY(build(device, program, key, options, out, error));
        rt_stage_done(device->context, "load kernels", start);
        keep_newest(programs, programs->max_count - 1);
        entry = g_new(program_entry, 1);
        *entry = (program_entry){*out, g_steal_pointer(&key), .link = {.data = entry}};
        g_hash_table_insert(programs->by_key, entry->key, entry);
    }
    g_queue_push_head_link(&programs->by_use, &entry->link);
    *out = entry->cl;
    return CLML_OK;
}

static clml_status make_kernel(const rt_device *device, cl_program program, const char *name,
                               rt_kernel *kernel, clml_error *error)
{
    cl_int code;
    kernel->cl = opencl.clCreateKernel(program, name, &code);
    TRY(rt_check(code, "clCreateKernel", error));
    size_t items = 0;
    cl_ulong local_bytes = 0;
    TRY(CL_CALL(error, clGetKernelWorkGroupInfo, kernel->cl, device->description.id,
                CL_KERNEL_WORK_GROUP_SIZE, sizeof items, &items, NULL));
    TRY(CL_CALL(error, clGetKernelWorkGroupInfo, kernel->cl, device->description.id,
                CL_KERNEL_LOCAL_MEM_SIZE, sizeof local_bytes, &local_bytes, NULL));
    kernel->max_group_items = size_min(items, device->description.traits.max_group_items);
    kernel->own_local_bytes = local_bytes;
    return CLML_OK;
}

clml_status rt_kernel_create(rt_device *device, const rt_program *program, const char *name,
                             rt_kernel **out, clml_error *error)
{
    *out = NULL;
    TRY(rt_check_fork(error));
    rt_kernel *kernel = g_new0(rt_kernel, 1);
    cl_program built = NULL;
    g_mutex_lock(&device->build_lock);
    clml_status status = find_or_build(device, program, &built, error);
    if (status == CLML_OK) {
        status = make_kernel(device, built, name, kernel, error);
    }
    g_mutex_unlock(&device->build_lock);
    if (status != CLML_OK) {
        if (built) {
            error_prefix(error, "kernel %s", name);
        }
        rt_kernel_destroy(kernel);
        return status;
    }
    *out = kernel;
    return CLML_OK;
}

void rt_kernel_destroy(rt_kernel *kernel)
{
    if (kernel && kernel->cl && !rt_is_forked()) {
        opencl.clReleaseKernel(kernel->cl);
    }
    g_free(kernel);
}

uint32_t rt_kernel_max_group_items(const rt_kernel *kernel)
{
    return kernel->max_group_items;
}

size_t rt_kernel_local_bytes(const rt_kernel *kernel)
{
    return kernel->own_local_bytes;
}
