/* Finding, describing and ranking the OpenCL devices. */
#include <string.h>

#include "runtime/internal.h"

enum {
    FIRST_PTX_8_1_DRIVER = 530,
    LAST_LEVEL_OF_OLD_DRIVERS = 89,
};

typedef struct query {
    cl_device_info name;
    size_t bytes;
    void *value;
} query;

#define QUERY(name, variable)               \
    {                                       \
        name, sizeof(variable), &(variable) \
    }

/* Only NVIDIA's own compiler takes inline PTX; other drivers for its cards answer the query too. */
static uint32_t query_ptx_level(const rt_description *found)
{
    cl_uint major = 0;
    cl_uint minor = 0;
    if (strstr(found->info.platform, "NVIDIA")) {
        opencl.clGetDeviceInfo(found->id, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, sizeof major,
                               &major, NULL);
        opencl.clGetDeviceInfo(found->id, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV, sizeof minor,
                               &minor, NULL);
    }
    /* The vector additions of compute capability 9.0 came with PTX 8.1. */
    const bool is_old =
        g_ascii_strtoull(found->info.driver_version, NULL, 10) < FIRST_PTX_8_1_DRIVER;
    return size_min(10 * major + minor, is_old ? LAST_LEVEL_OF_OLD_DRIVERS : UINT32_MAX);
}

bool rt_suits_kernels(const rt_arithmetic *arithmetic)
{
    const cl_device_fp_config needed = CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN;
    return (bool)arithmetic->is_little_endian == (G_BYTE_ORDER == G_LITTLE_ENDIAN) &&
           (arithmetic->floats & needed) == needed &&
           (strcmp(arithmetic->profile, "EMBEDDED_PROFILE") != 0 ||
            strstr(arithmetic->extensions, "cles_khr_int64"));
}

/* A graphics driver that emulates a GPU on the CPU, whichever type it reports. */
static bool is_rasteriser(const char *name)
{
    static const char *const NAMES[] = {"llvmpipe", "softpipe", "SwiftShader",
                                        "Microsoft Basic Render"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (strstr(name, NAMES[i])) {
            return true;
        }
    }
    return false;
}

/* The drivers and devices on which the whole test suite runs before a release. */
static bool is_tested(const rt_description *found)
{
    const char *version = found->info.driver_version;
    const bool is_pocl_3_1 = found->is_pocl_cpu && strstr(found->info.opencl_version, "x86_64") &&
                             (strcmp(version, "3.1") == 0 || g_str_has_prefix(version, "3.1+"));
    const bool is_hopper = found->traits.ptx_level == 90 && g_str_has_prefix(version, "580.");
    return is_pocl_3_1 || is_hopper || found->is_oclgrind;
}

/* Only NVIDIA's driver tells whether a card has a watchdog. */
static bool has_watchdog(const rt_description *found)
{
    cl_bool has_timeout = found->info.type == CLML_DEVICE_GPU;
    if (found->traits.ptx_level > 0) {
        opencl.clGetDeviceInfo(found->id, CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV, sizeof has_timeout,
                               &has_timeout, NULL);
    }
    return has_timeout;
}

static void identify_driver(rt_description *found)
{
    found->is_pocl_cpu = found->info.type == CLML_DEVICE_CPU &&
                         strcmp(found->info.platform, "Portable Computing Language") == 0;
    found->is_oclgrind = strcmp(found->info.platform, "Oclgrind") == 0;
    found->finish_reports_failures = found->traits.ptx_level > 0;
    /* OpenCL promises neither progress nor a fence between groups, so this is an allow-list. */
    found->traits.groups_can_wait = found->traits.ptx_level > 0 || found->is_pocl_cpu;
    found->traits.has_watchdog = has_watchdog(found);
    if (is_rasteriser(found->info.name)) {
        found->info.type = CLML_DEVICE_CPU;
        found->info.flags = CLML_DEVICE_RASTERISER;
    } else if (is_tested(found)) {
        found->info.flags = CLML_DEVICE_TESTED;
    }
}

const char *rt_platform_text(cl_platform_id platform, cl_platform_info what)
{
    char text[RT_NAME_BYTES] = "";
    opencl.clGetPlatformInfo(platform, what, sizeof text, text, NULL);
    return g_intern_string(text);
}

/* Returns false if the device cannot run our kernels, or a query fails. */
static bool describe(cl_platform_id platform, cl_device_id id, rt_description *found)
{
    cl_device_type type = 0;
    cl_device_local_mem_type local_type = 0;
    cl_bool available = false;
    cl_bool compiles = false;
    cl_bool unified = false;
    size_t max_group = 0;
    size_t max_items[16] = {0};
    char name[RT_NAME_BYTES] = "";
    char driver_version[RT_NAME_BYTES] = "";
    char opencl_version[RT_NAME_BYTES] = "";
    rt_arithmetic arithmetic = {0};
    *found = (rt_description){.platform_id = platform, .id = id};
    clml_device_info *info = &found->info;
    const query queries[] = {
        QUERY(CL_DEVICE_TYPE, type),
        QUERY(CL_DEVICE_LOCAL_MEM_TYPE, local_type),
        QUERY(CL_DEVICE_AVAILABLE, available),
        QUERY(CL_DEVICE_COMPILER_AVAILABLE, compiles),
        QUERY(CL_DEVICE_HOST_UNIFIED_MEMORY, unified),
        QUERY(CL_DEVICE_MAX_WORK_GROUP_SIZE, max_group),
        QUERY(CL_DEVICE_MAX_WORK_ITEM_SIZES, max_items),
        QUERY(CL_DEVICE_MAX_COMPUTE_UNITS, info->compute_units),
        QUERY(CL_DEVICE_GLOBAL_MEM_SIZE, info->memory_bytes),
        QUERY(CL_DEVICE_MAX_MEM_ALLOC_SIZE, info->max_buffer_bytes),
        QUERY(CL_DEVICE_LOCAL_MEM_SIZE, info->local_memory_bytes),
        QUERY(CL_DEVICE_ENDIAN_LITTLE, arithmetic.is_little_endian),
        QUERY(CL_DEVICE_SINGLE_FP_CONFIG, arithmetic.floats),
        QUERY(CL_DEVICE_PROFILE, arithmetic.profile),
        QUERY(CL_DEVICE_EXTENSIONS, arithmetic.extensions),
        QUERY(CL_DEVICE_NAME, name),
        QUERY(CL_DRIVER_VERSION, driver_version),
        QUERY(CL_DEVICE_VERSION, opencl_version),
    };
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        if (opencl.clGetDeviceInfo(id, queries[i].name, queries[i].bytes, queries[i].value, NULL)) {
            return false;
        }
    }
    info->name = g_intern_string(g_strstrip(name));
    info->driver_version = g_intern_string(driver_version);
    info->opencl_version = g_intern_string(opencl_version);
    info->platform = rt_platform_text(platform, CL_PLATFORM_NAME);
    info->platform_version = rt_platform_text(platform, CL_PLATFORM_VERSION);
    info->type = type & CL_DEVICE_TYPE_GPU   ? CLML_DEVICE_GPU
                 : type & CL_DEVICE_TYPE_CPU ? CLML_DEVICE_CPU
                                             : CLML_DEVICE_OTHER;
    info->max_group_items = size_min(max_group, max_items[0]);
    found->traits = (rt_traits){
        .compute_units = size_max(info->compute_units, 1),
        .max_group_items = size_max(info->max_group_items, 1),
        .local_bytes = info->local_memory_bytes,
        .max_buffer_bytes = MIN(info->max_buffer_bytes, SIZE_MAX),
        .local_is_dedicated = local_type == CL_LOCAL,
        .items_are_serial = info->type == CLML_DEVICE_CPU,
        .shares_host_memory = unified,
        .has_doubles = strstr(arithmetic.extensions, "cl_khr_fp64") != NULL,
        .can_round_division = arithmetic.floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT,
        .ptx_level = query_ptx_level(found),
    };
    rt_describe_units(id, &found->traits);
    identify_driver(found);
    const bool too_old = g_str_has_prefix(opencl_version, "OpenCL 1.0") ||
                         g_str_has_prefix(opencl_version, "OpenCL 1.1");
    return available && compiles && !too_old && rt_suits_kernels(&arithmetic);
}

static int tier(const rt_description *found)
{
    if (found->info.flags & CLML_DEVICE_RASTERISER) {
        return -1;
    }
    switch (found->info.type) {
    case CLML_DEVICE_GPU:
        return found->traits.shares_host_memory ? 2 : 3;
    case CLML_DEVICE_CPU:
        return 1;
    default:
        return 0; /* FPGAs and their emulators take minutes to compile. */
    }
}

/* Vendors count compute units differently, so GPUs are ranked by multiply-adds per second. CPU
 * drivers all run on the same cores, whatever clock and vector width they report. */
static double speed(const rt_description *found)
{
    const rt_traits *traits = &found->traits;
    const double each =
        traits->items_are_serial ? 1 : (double)traits->unit.lanes * traits->megahertz;
    return traits->compute_units * each;
}

/* Of the CPU drivers, PoCL runs our kernels fastest. Loaders list platforms in different orders, so
 * ties are broken by the platform's name. */
bool rt_ranks_before(const rt_description *a, const rt_description *b)
{
    if (tier(a) != tier(b)) {
        return tier(a) > tier(b);
    }
    if (speed(a) != speed(b)) {
        return speed(a) > speed(b);
    }
    if (a->is_pocl_cpu != b->is_pocl_cpu) {
        return a->is_pocl_cpu;
    }
    return strcmp(a->info.platform, b->info.platform) < 0;
}

static gint compare_ranks(gconstpointer first, gconstpointer second)
{
    const rt_description *a = *(const rt_description *const *)first;
    const rt_description *b = *(const rt_description *const *)second;
    return rt_ranks_before(b, a) - rt_ranks_before(a, b);
}

/* A platform that fails has no devices: one broken driver must not hide the others. */
static void add_platform(cl_platform_id platform, GPtrArray *devices)
{
    cl_uint count = 0;
    if (opencl.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, NULL, &count) != CL_SUCCESS) {
        return;
    }
    g_autofree cl_device_id *ids = g_new(cl_device_id, count);
    if (!ids ||
        opencl.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, ids, NULL) != CL_SUCCESS) {
        return;
    }
    for (cl_uint i = 0; i < count; i++) {
        g_autofree rt_description *found = g_new(rt_description, 1);
        if (describe(platform, ids[i], found)) {
            g_ptr_array_add(devices, g_steal_pointer(&found));
        }
    }
}

size_t rt_list_platforms(cl_platform_id platforms[RT_MAX_PLATFORMS])
{
    cl_uint count = 0;
    if (opencl_load() ||
        opencl.clGetPlatformIDs(RT_MAX_PLATFORMS, platforms, &count) != CL_SUCCESS) {
        return 0;
    }
    return size_min(count, RT_MAX_PLATFORMS);
}

clml_status rt_discover(GPtrArray **out, clml_error *error)
{
    /* While one thread is starting PoCL's devices, PoCL gives another thread incomplete ones. */
    static GMutex lock;
    TRY(rt_check_fork(error));
    rt_watch_for_fork();
    GPtrArray *devices = *out = g_ptr_array_new_with_free_func(g_free);
    g_mutex_lock(&lock);
    cl_platform_id platforms[RT_MAX_PLATFORMS];
    for (size_t i = 0, count = rt_list_platforms(platforms); i < count; i++) {
        add_platform(platforms[i], devices);
    }
    g_mutex_unlock(&lock);
    g_ptr_array_sort(devices, compare_ranks);
    for (size_t i = 0; i < devices->len; i++) {
        rt_description *found = devices->pdata[i];
        found->info.index = (int32_t)i;
    }
    return CLML_OK;
}

typedef struct owned_list {
    clml_device_list list;
    GPtrArray *devices;
} owned_list;

clml_status clml_list_devices(clml_device_list **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    GPtrArray *devices;
    TRY(rt_discover(&devices, error));
    owned_list *owned = g_new(owned_list, 1);
    /* Each description starts with its clml_device_info. */
    const clml_device_info *const *infos = (const clml_device_info *const *)devices->pdata;
    *owned = (owned_list){{devices->len, infos, rt_advice(devices)}, devices};
    *out = &owned->list;
    return CLML_OK;
}

void clml_device_list_free(clml_device_list *list)
{
    if (list) {
        g_free((char *)list->advice);
        g_ptr_array_unref(((owned_list *)list)->devices);
        g_free(list);
    }
}
