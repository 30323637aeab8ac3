clml(1)

# NAME

clml - list the devices that libclml can use

# SYNOPSIS

*clml devices* [*--json*] [*--verbose*]

# DESCRIPTION

*clml devices* lists the usable OpenCL devices, best first. The first column is
what the other tools take as *--device*; the last entry, *ref*, is the plain C
reference, which needs no driver.

*auto*, the default, means device 0, or *ref* for a job too short to repay
starting the device or compiling for it. For SIFT features and networks, whose
bytes depend on the device, that goes by the job's size alone. Other jobs also
go by the times of earlier runs, and reach the device after some short runs if
it is faster. A tool's *--verbose* gives the reason.

If no driver is found, or NVIDIA's is installed but not registered, the list
ends with advice on how to fix that.

# OPTIONS

*--json*
	Print one object with the keys *devices* and *advice* (a string, or null).
	*devices* holds the OpenCL devices only. Each has *index*, *type* (gpu, cpu
	or other), *name*, *platform*, *driver_version*, *opencl_version*,
	*compute_units*, *max_group_items*, *memory_bytes*, *max_buffer_bytes* and
	*local_memory_bytes*.

*-v*, *--verbose*
	Also print each device's OpenCL version and limits.

*--device* _DEVICE_
	Accepted as by every tool. The list always shows all devices.

*-h*, *--help*, *--version*
	Print a summary, or the version.

# ENVIRONMENT

These apply to every tool of libclml.

*CLML_DEVICE*
	The device to use if *--device* is not given.

*CLML_CACHE_DIR*
	Where compiled kernels are kept, and the times that *auto* goes by. The
	default is the folder _clml_ in the user's cache folder, usually _~/.cache_.
	It is safe to delete. If it is damaged or cannot be written, the kernels are
	compiled again.

*CLML_SCHEDULE*
	Overrides for the scheduler, such as *granularity=item,cache=off*. They
	change the speed, not the boxes.

# EXIT STATUS

0 when done, even if there is no device; 1 on failure; 2 for wrong usage.

# SEE ALSO

*facedetect*(1)
