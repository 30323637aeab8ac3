/* The OpenCL functions. They are looked up at run time, so that programs start, and the C reference
 * works, on a machine without an OpenCL loader. Call them as opencl.clFinish(queue). */
#ifndef RUNTIME_OPENCL_H
#define RUNTIME_OPENCL_H

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <CL/cl_ext.h>

#define OPENCL_FUNCTIONS(X)        \
    X(clBuildProgram)              \
    X(clCreateBuffer)              \
    X(clCreateCommandQueue)        \
    X(clCreateContext)             \
    X(clCreateKernel)              \
    X(clCreateProgramWithBinary)   \
    X(clCreateProgramWithSource)   \
    X(clCreateSubDevices)          \
    X(clEnqueueFillBuffer)         \
    X(clEnqueueMapBuffer)          \
    X(clEnqueueMarkerWithWaitList) \
    X(clEnqueueNDRangeKernel)      \
    X(clEnqueueReadBuffer)         \
    X(clEnqueueUnmapMemObject)     \
    X(clEnqueueWriteBuffer)        \
    X(clFinish)                    \
    X(clFlush)                     \
    X(clGetDeviceIDs)              \
    X(clGetDeviceInfo)             \
    X(clGetEventInfo)              \
    X(clGetEventProfilingInfo)     \
    X(clGetKernelWorkGroupInfo)    \
    X(clGetPlatformIDs)            \
    X(clGetPlatformInfo)           \
    X(clGetProgramBuildInfo)       \
    X(clGetProgramInfo)            \
    X(clReleaseCommandQueue)       \
    X(clReleaseContext)            \
    X(clReleaseDevice)             \
    X(clReleaseEvent)              \
    X(clReleaseKernel)             \
    X(clReleaseMemObject)          \
    X(clReleaseProgram)            \
    X(clRetainEvent)               \
    X(clSetKernelArg)              \
    X(clWaitForEvents)

#define OPENCL_POINTER(name) __typeof__(name) *(name);
typedef struct opencl_functions {
    OPENCL_FUNCTIONS(OPENCL_POINTER)
} opencl_functions;

/* Valid once opencl_load has succeeded, which it has wherever there is a device. */
extern opencl_functions opencl;

/* Fills `opencl` at the first call. Returns NULL, or else why the loader cannot be used. */
const char *opencl_load(void);

#endif
