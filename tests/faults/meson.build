fault_jobs = static_library(
  'fault-jobs',
  'device_jobs.c',
  'host_jobs.c',
  'jobs.c',
  'analyst_jobs.c',
  'cascade_jobs.c',
  'tensor_jobs.c',
  include_directories: ['..', public_include, private_include],
  dependencies: glib,
)
probe = {
  'include_directories': include_directories('..'),
  'dependencies': clml_internal_dep,
  'link_with': fault_jobs,
}
tsan_sources = []
tsan_wraps = []
if get_option('b_sanitize') == 'thread'
  tsan_sources = 'tsan_glib.c'
  foreach call : [
    'g_cond_wait',
    'g_cond_wait_until',
    'g_mutex_lock',
    'g_mutex_trylock',
    'g_mutex_unlock',
    'g_once_init_enter',
    'g_once_init_leave',
  ]
    tsan_wraps += '-Wl,--wrap=' + call
  endforeach
endif
test_programs += executable(
  'thread-probe',
  'thread_probe.c',
  tsan_sources,
  link_args: tsan_wraps,
  kwargs: probe,
)
test_programs += executable('driver-probe', 'driver_probe.c', kwargs: probe)

stand_ins = files('driver.c', 'heap.c', 'inject.c')
foreach name : ['fault', 'memory']
  test_programs += executable(
    name + '-probe',
    name + '_probe.c',
    stand_ins,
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
