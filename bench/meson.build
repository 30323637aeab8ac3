clml_bench = executable(
  'clml-bench',
  files('face.c', 'main.c', 'measure.c', 'report.c'),
  dependencies: [clml_dep, glib, jansson],
)
