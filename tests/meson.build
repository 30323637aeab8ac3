subdir('fuzz')

criterion = dependency('criterion', required: get_option('tests'), include_type: 'system')
if not criterion.found()
  subdir_done()
endif

test_sources = files(
  'core/test_checksum.c',
  'core/test_container.c',
  'core/test_sort.c',
  'core/test_core.c',
  'core/test_ranks.c',
  'pipeline/test_pipeline.c',
  'core/test_gather.c',
  'core/test_options.c',
  'core/test_file_list.c',
  'core/test_output_rows.c',
  'core/test_parallel.c',
  'fuzz/test_findings.c',
  'fuzz/test_limits.c',
  'fuzz/test_properties.c',
  'stored/test_stored.c',
  'support/commas.c',
  'support/dataset_shares.c',
  'support/device.c',
  'support/ranks.c',
  'support/support.c',
  'support/tables.c',
)
test_dependencies = [clml_internal_dep, criterion, jansson]
test_programs = [check_program] # Programs that the tests run.
subdir('runtime')
subdir('sched')
subdir('image')
subdir('text')
subdir('tensor')
subdir('face')
subdir('sift')
subdir('match')
subdir('lda')
subdir('mlp')
subdir('apps')
subdir('cases')
subdir('bench')
subdir('faults')

tests = executable(
  'clml-tests',
  test_sources,
  c_args: [
    '-DCLML_SOURCE_DIR="@0@"'.format(meson.project_source_root()),
    '-DCLML_HAS_MPI=@0@'.format(mpi.found().to_int()),
  ],
  link_with: fuzz_targets,
  dependencies: test_dependencies,
)

# Criterion suites whose names start with "slow_" are the full-size acceptance runs.
foreach suite, filter : {'fast': '!(slow_*)', 'slow': 'slow_*/*'}
  test(suite, tests, args: ['--filter', filter], suite: suite, depends: test_programs, timeout: 0)
endforeach
