# The benchmarks compile the generators too.
generator_sources = files('generate.c', 'generate_cascade.c', 'generate_corpus.c')
lib_sources += generator_sources + files(
  'compare.c',
  'selftest.c',
  'tune.c',
  'workload.c',
  'workload_face.c',
  'workload_lda.c',
  'workload_list.c',
  'workload_match.c',
  'workload_mlp.c',
  'workload_sift.c',
  'workload_tensor.c',
  'workload_verify.c',
)
lib_sources += custom_target(
  input: '../../data/selftest.pgm',
  output: 'selftest_photo.c',
  command: [embed, 'selftest_photo', '@INPUT@', '@OUTPUT@'],
)
