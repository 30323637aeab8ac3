/* Advice for the user when a device is missing from the list. */
#include <dlfcn.h>
#include <string.h>

#include "runtime/internal.h"

static const char NO_DRIVER[] =
    "No OpenCL driver was found. Install your GPU's, or pocl-opencl-icd to use the CPU. On Debian "
    "and Ubuntu, NVIDIA's is nvidia-opencl-icd and Intel's is intel-opencl-icd. For AMD, install "
    "ROCm's OpenCL runtime, or install mesa-opencl-icd and set RUSTICL_ENABLE=radeonsi.";

static const char NO_DEVICE[] =
    "An OpenCL driver is installed, but offers no device for OpenCL 1.2 or later. A GPU's driver "
    "needs access to the card (the render or video group). PoCL needs a cache folder that it can "
    "write to: set POCL_CACHE_DIR to one.";

static const char UNREGISTERED_NVIDIA[] =
    "NVIDIA's OpenCL driver is installed, but none of its devices is visible. If nvidia-smi shows "
    "the GPU, the driver is not registered. As root, run: mkdir -p /etc/OpenCL/vendors && echo "
    "libnvidia-opencl.so.1 > /etc/OpenCL/vendors/nvidia.icd. Without root, write that file to a "
    "folder of your own and set OCL_ICD_VENDORS to the folder.";

static const char DISABLED_MESA[] =
    "Mesa's OpenCL driver is installed, but shows a GPU only if RUSTICL_ENABLE names that GPU's "
    "driver. Set RUSTICL_ENABLE=radeonsi for AMD, or RUSTICL_ENABLE=iris for Intel. If it is set "
    "already, check that you may use the card (the render or video group).";

/* NULL if the library loads. */
static char *load_error(const char *library)
{
    void *driver = dlopen(library, RTLD_LAZY | RTLD_LOCAL);
    char *problem = driver ? NULL : g_strdup(dlerror());
    g_clear_pointer(&driver, dlclose);
    return problem;
}

static bool nvidia_is_hidden(const GPtrArray *devices)
{
    for (size_t i = 0; i < devices->len; i++) {
        if (strstr(rt_description_at(devices, i)->info.platform, "NVIDIA")) {
            return false;
        }
    }
    g_autofree char *problem = load_error("libnvidia-opencl.so.1");
    return !problem;
}

/* The loader skips a driver that does not load, and says nothing. NULL if there is none. */
static char *explain_broken_driver(void)
{
    const char *given = g_getenv("OCL_ICD_VENDORS");
    const char *folder = given && *given ? given : "/etc/OpenCL/vendors";
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *library = NULL;
        if (g_str_has_suffix(name, ".icd") && g_file_get_contents(path, &library, NULL, NULL)) {
            g_autofree char *problem = load_error(g_strstrip(library));
            if (problem) {
                return g_strdup_printf("The OpenCL driver that %s names does not load: %s", path,
                                       problem);
            }
        }
    }
    return NULL;
}

char *rt_advice(const GPtrArray *devices)
{
    const char *problem = opencl_load();
    if (problem) {
        return g_strdup_printf("The OpenCL loader does not load: %s. Install it (on Debian and "
                               "Ubuntu, ocl-icd-libopencl1) and a driver for your GPU or CPU.",
                               problem);
    }
    if (nvidia_is_hidden(devices)) {
        return g_strdup(UNREGISTERED_NVIDIA);
    }
    if (devices->len > 0 && rt_description_at(devices, 0)->info.type == CLML_DEVICE_GPU) {
        return NULL;
    }
    cl_platform_id platforms[RT_MAX_PLATFORMS];
    const size_t count = rt_list_platforms(platforms);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(rt_platform_text(platforms[i], CL_PLATFORM_NAME), "rusticl") == 0) {
            return g_strdup(DISABLED_MESA);
        }
    }
    if (devices->len > 0) {
        return NULL;
    }
    char *broken = explain_broken_driver();
    return broken ? broken : g_strdup(count == 0 ? NO_DRIVER : NO_DEVICE);
}
