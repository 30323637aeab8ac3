/* The capacity of a compute unit. OpenCL has no query for most of it, so it comes from the
 * vendors' manuals. */
#include "runtime/internal.h"

enum {
    VENDOR_AMD = 0x1002,
    VENDOR_INTEL = 0x8086,
    VENDOR_NVIDIA = 0x10DE,
    /* Intel counts execution units, of which this many share a local memory and run a group. */
    INTEL_UNITS_PER_CORE = 8,
    CPU_VECTOR_PORTS = 2,
    USUAL_MEGAHERTZ = 1000, /* For drivers that do not say. */
};

/* Each row applies from its compute capability on. */
static const struct {
    uint32_t ptx_level;
    rt_unit unit;
} NVIDIA_UNITS[] = {
    {1, {2048, 16, 48 << 10, 32, 128}},   {50, {2048, 32, 64 << 10, 32, 128}},
    {70, {2048, 32, 96 << 10, 32, 64}},   {75, {1024, 16, 64 << 10, 32, 64}},
    {80, {2048, 32, 164 << 10, 32, 64}},  {86, {1536, 16, 100 << 10, 32, 128}},
    {90, {2048, 32, 228 << 10, 32, 128}}, {120, {1536, 24, 100 << 10, 32, 128}},
};
static const rt_unit AMD_UNIT = {2048, 32, 64 << 10, 64, 64};
static const rt_unit INTEL_UNIT = {896, 16, 64 << 10, 16, 64};
static const rt_unit OTHER_UNIT = {1024, 16, 32 << 10, 32, 32};

static uint32_t query(cl_device_id id, cl_device_info name, uint32_t otherwise)
{
    cl_uint value = 0;
    opencl.clGetDeviceInfo(id, name, sizeof value, &value, NULL);
    return value ? value : otherwise;
}

void rt_describe_units(cl_device_id id, rt_traits *traits)
{
    const uint32_t vendor = query(id, CL_DEVICE_VENDOR_ID, 0);
    traits->megahertz = query(id, CL_DEVICE_MAX_CLOCK_FREQUENCY, USUAL_MEGAHERTZ);
    if (traits->items_are_serial) {
        const uint32_t width = query(id, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, 1);
        traits->unit = (rt_unit){1, 1, 0, 1, CPU_VECTOR_PORTS * width};
    } else if (vendor == VENDOR_INTEL) {
        traits->unit = INTEL_UNIT;
        traits->compute_units = size_div_up(traits->compute_units, INTEL_UNITS_PER_CORE);
    } else if (vendor == VENDOR_AMD) {
        /* AMD's driver counts a pair of RDNA's units as one, with twice the lanes. */
        const uint32_t lanes = query(id, CL_DEVICE_SIMD_PER_COMPUTE_UNIT_AMD, 0) *
                               query(id, CL_DEVICE_SIMD_WIDTH_AMD, 0);
        traits->unit = AMD_UNIT;
        traits->unit.lanes = size_max(lanes, AMD_UNIT.lanes);
    } else {
        traits->unit = vendor == VENDOR_NVIDIA ? NVIDIA_UNITS[0].unit : OTHER_UNIT;
    }
    for (size_t i = 0; i < COUNT_OF(NVIDIA_UNITS); i++) {
        if (traits->ptx_level >= NVIDIA_UNITS[i].ptx_level) {
            traits->unit = NVIDIA_UNITS[i].unit;
        }
    }
    traits->unit.local_bytes = size_max(traits->unit.local_bytes, traits->local_bytes);
}
