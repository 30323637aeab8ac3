fault_jobs = static_library(
  'fault-jobs',
  'device_jobs.c',
  'host_jobs.c',
  'jobs.c',
  include_directories: ['..', public_include],
  dependencies: glib,
)
probe = {
  'include_directories': include_directories('..'),
  'dependencies': clml_internal_dep,
  'link_with': fault_jobs,
}
test_programs += executable('thread-probe', 'thread_probe.c', kwargs: probe)
test_programs += executable('driver-probe', 'driver_probe.c', kwargs: probe)

wraps = []
foreach call : [
  'clBuildProgram',
  'clCreateBuffer',
  'clCreateCommandQueue',
  'clCreateContext',
  'clCreateKernel',
  'clCreateProgramWithBinary',
  'clCreateProgramWithSource',
  'clCreateSubDevices',
  'clEnqueueFillBuffer',
  'clEnqueueMapBuffer',
  'clEnqueueMarkerWithWaitList',
  'clEnqueueNDRangeKernel',
  'clEnqueueReadBuffer',
  'clEnqueueUnmapMemObject',
  'clEnqueueWriteBuffer',
  'clFinish',
  'clFlush',
  'clGetDeviceIDs',
  'clGetDeviceInfo',
  'clGetEventInfo',
  'clGetEventProfilingInfo',
  'clGetKernelWorkGroupInfo',
  'clGetPlatformIDs',
  'clGetPlatformInfo',
  'clGetProgramBuildInfo',
  'clGetProgramInfo',
  'clReleaseCommandQueue',
  'clReleaseContext',
  'clReleaseDevice',
  'clReleaseEvent',
  'clReleaseKernel',
  'clReleaseMemObject',
  'clReleaseProgram',
  'clRetainEvent',
  'clSetKernelArg',
  'clWaitForEvents',
]
  wraps += '-Wl,--wrap=' + call
endforeach
stand_ins = files('driver.c', 'heap.c', 'inject.c')
foreach name : ['fault', 'memory']
  test_programs += executable(
    name + '-probe',
    name + '_probe.c',
    stand_ins,
    link_args: wraps,
    kwargs: probe,
  )
endforeach

test_programs += shared_module('bad-disk', 'bad_disk.c', name_prefix: '')
test_programs += shared_module(
  'odd-driver',
  'odd_driver.c',
  name_prefix: '',
  dependencies: [dependency('OpenCL'), cc.find_library('dl', required: false), threads],
)
test_sources += files(
  'test_calls.c',
  'test_drivers.c',
  'test_endurance.c',
  'test_ranks.c',
  'test_saving.c',
  'test_threads.c',
)
