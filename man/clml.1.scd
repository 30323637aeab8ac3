clml(1)

# NAME

clml - list, check and tune the devices that libclml runs on

# SYNOPSIS

*clml devices* [*--json*] [*--verbose*]

*clml selftest* [*--device* _DEVICE_] [*--jobs* _LIST_] [*--json*]

*clml tune* [*--device* _DEVICE_] [*--jobs* _LIST_] [*--seconds* _N_] [*--dry-run*] [*--json*]

*clml tune* [*--device* _DEVICE_] *--show*|*--reset* [*--json*]

# DESCRIPTION

*clml devices* lists the usable OpenCL devices, best first, and says whether
each is tuned. The first column is what *--device* takes. The last entry, *ref*,
is the plain C reference, which needs no driver. If the OpenCL loader or a
driver is missing, or NVIDIA's driver is installed but not registered, the list
ends with advice on how to fix that.

*auto*, the default, means device 0, or *ref* for a job that is estimated to
take *ref* less than half a second. The estimate depends only on the input and
the options. A tool's *--verbose* prints the choice.

*clml selftest* runs detection, SIFT, matching, geometric verification, LDA,
networks and tensor operations on inputs of
its own, and compares the answers with the C reference's. It runs as the other
tools would: with the stored tuning and *CLML_SCHEDULE*. For a check that fails
it says what differs, tries simpler schedules, and names the first that passes.
It takes a few seconds once the kernels are compiled.

On a driver that libclml is not tested on, each tool runs such a check by itself
the first time, in a child process, and stores the verdict. If it fails,
*auto* says so and takes the next device, and a device that was named gives an
error. *clml selftest* renews the verdicts.

*clml tune* measures the device's bandwidth, arithmetic rate and launch time,
and tries changes of schedule on typical work for each module. It keeps those
that give the right answer and are steadily faster by more than 3%, and stores
them for this device and driver. Every program that uses libclml then applies
them. They never change boxes, matches or topics, but may change the rounding in
SIFT features, in tensors and in the training of networks. Run it on an idle machine.

# OPTIONS

*--device* _DEVICE_
	See *DEVICES*. For *selftest* and *tune*, *auto* is always device 0, and
	*ref* is refused. Several devices run one after another, with a report each;
	identical devices share a tuning, so *tune* takes only the first. A part
	stands for its whole device. *devices* lists all devices whatever this says.

*--memory-limit* _SIZE_
	Run *selftest* within this limit; see *DEVICES*.

*--jobs* _LIST_
	Only these modules: some of *face*, *sift*, *match*, *lda*, *mlp* and *tensor*,
	separated by commas. The default is all. A module that is left out keeps its
	stored tuning.

*--seconds* _N_
	Start no trial that would end after about _N_ seconds; the default is 60.
	The most promising come first, and the report names those left untried.

*--dry-run*
	Measure and report, but store nothing.

*--show*, *--reset*
	Only print, or only remove, the stored tuning.

*--json*
	Print one object, as described below, or a line for each of several devices.

*-v*, *--verbose*
	*devices*: also print each one's OpenCL version and limits. *selftest*:
	report the schedule and each stage's time. *tune*: report every trial.

*-h*, *--help*, *--version*
	Print a summary, or the version.

# DEVICES

Every tool of libclml takes these.

*--device* *auto*|*gpu*|*cpu*|*ref*|_INDEX_
	One device. *gpu* and *cpu* take the first of that kind, or fail.

*--device* *all*|_LIST_
	Every OpenCL device, or a list such as *0,2*. Batches and training are
	divided between them by their speed, and a device that would only slow the
	rest is left out.

*--device* _DEVICE_:_PART_/_PARTS_
	One of a device's equal parts, such as *cpu:1/2*, if its driver can partition
	it.

*--memory-limit* _SIZE_
	The most memory to use on each device. The size needs a unit, K, M, G
	or T, in powers of 1024: *512M*, *1.5G*. Data that is larger than the limit,
	or than the device's memory, is processed in tiles or shards.

# SEVERAL MACHINES

*facedetect*, *sift extract*, *sift convert*, *lda train* and *mlp train* take
*--mpi*, if they were built with MPI:

	mpirun -n 8 facedetect --mpi photos/

The processes, called ranks, share the work, and rank 0 prints. All need the
same command line and the same files under the same paths. With *auto* or *gpu*,
the ranks on a machine take its GPUs round-robin, so start one for each GPU. A
rank that fails or is killed ends the whole job.

# JSON

*devices* gives the keys *devices* and *advice* (a string, or null). *devices*
holds the OpenCL devices only. Each has *index*, *type* (gpu, cpu or other),
*name*, *platform*, *driver_version*, *opencl_version*, *compute_units*,
*max_group_items*, *memory_bytes*, *max_buffer_bytes*, *local_memory_bytes*,
*tested* (false if modules are checked on it at first use) and
*tuning* (the stored schedule, or null). The other commands give such an object
as *device*.

*selftest* adds *passed* and *checks*. A check has *name*, *passed*, *seconds*,
*problem* and *advice*; the last two are null if it passed.

*tune* adds *schedule* and *file*, which is null if nothing is stored. With
*--show* and *--reset* that is all, and *schedule* may be null too. Otherwise it
also has *seconds*, *ceilings* (the peak rates: *gigabytes_per_second*, *gflops*
and *launch_nanoseconds*) and *jobs*, with an object for each module:

- *job*, the module's name, and *winners*: the entries kept besides the peak
  rates, or null if the module failed or was not reached.
- *workloads*, each with *name*, *size*, *untuned_ms* and *tuned_ms*.
- *candidates*, each with *entries* and a *verdict*: faster, same, slower,
  wrong, failed or untried.

The sets of checks, workloads and candidates may change between versions.

# ENVIRONMENT

These apply to every tool of libclml.

*CLML_DEVICE*
	The device to use if *--device* is not given.

*CLML_CHECK_PROGRAM*
	The path of _clml-check_, the program that checks an untested driver, if it
	is not where it was installed.

*CLML_CACHE_DIR*
	Where compiled kernels are kept, with the verdicts on untested drivers. The
	default is the folder _clml_ in the user's cache folder, usually _~/.cache_.
	It is safe to delete. If it is damaged or cannot be written, the kernels are
	compiled again. Past 256 MiB, the kernels unused longest are removed.

*CLML_TUNING_DIR*
	Where tunings are stored. The default is the folder _clml_ in the user's
	configuration folder, usually _~/.config_. An empty value turns them off. A
	damaged file or entry is ignored, with a warning.

*CLML_SCHEDULE*
	Overrides for the scheduler, such as *granularity=item,face:cache=off*. They
	come after the stored tuning, and change the speed, not the boxes. *clml
	tune* ignores them.

# EXIT STATUS

0 when done, even if *devices* finds none; 1 on failure, or if a check fails; 2
for wrong usage.

# SEE ALSO

*facedetect*(1), *cascade*(1), *sift*(1), *lda*(1), *mlp*(1), *imfilter*(1), *libclml*(3)
