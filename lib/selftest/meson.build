# Generated work, and the program that checks a driver on it. They are not part of libclml, and use
# its public headers only.
selftest_dependencies = [clml_dep.partial_dependency(includes: true), glib, libm]
selftest = static_library(
  'clml-selftest',
  custom_target(
    input: '../../data/samples/astronaut.jpg',
    output: 'mosaic_photo.c',
    command: [embed, 'mosaic_photo', '@INPUT@', '@OUTPUT@'],
  ),
  'mosaic.c',
  'random_cascade.c',
  'workload.c',
  'workload_face.c',
  'workload_lda.c',
  'workload_list.c',
  'workload_match.c',
  'workload_mlp.c',
  'workload_sift.c',
  include_directories: '..',
  dependencies: selftest_dependencies,
)
selftest_dep = declare_dependency(
  link_with: selftest,
  include_directories: '..',
  dependencies: selftest_dependencies,
)
