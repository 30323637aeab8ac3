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
  ),
  dependencies: [clml_dep, app_common_dep, generators_dep],
)
if mpi.found()
  wire_modules += shared_module('clml-mpi', kwargs: wire_module)
endif
