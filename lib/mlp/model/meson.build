lib_sources += files(
  'confusion.c',
  'export.c',
  'export_c.c',
  'export_fann.c',
  'export_onnx.c',
  'fann_neuron.c',
  'fann_read.c',
  'fold.c',
  'forward.c',
  'predict_row.c',
  'predict_rows.c',
  'query.c',
  'score.c',
  'store.c',
  'validate.c',
  'writer.c',
)
lib_sources += custom_target(
  input: 'onnx.proto',
  output: ['onnx.pb-c.c', 'onnx.pb-c.h'],
  command: [
    find_program('protoc-c'),
    '--proto_path=' + meson.current_source_dir(),
    '--c_out=@OUTDIR@',
    meson.current_source_dir() / 'onnx.proto',
  ],
)
lib_dependencies += dependency('libprotobuf-c')
