clml_bench = executable(
  'clml-bench',
  files(
    'face.c',
    'lda.c',
    'lda_corpus.c',
    'main.c',
    'measure.c',
    'mlp.c',
    'mlp_rows.c',
    'picture.c',
    'report.c',
    'sift.c',
    'tensor.c',
    'tensor_job.c',
  ),
  dependencies: [clml_dep, app_common_dep, generators_dep, dependency('zlib')],
)
if mpi.found()
  mpi_modules += shared_module('clml-mpi', kwargs: mpi_module)
endif
