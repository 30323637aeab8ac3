lib_sources += files(
  'api.c',
  'collectives.c',
  'device/backend.c',
  'device/device.c',
  'device/forward.c',
  'device/fused_plan.c',
  'device/layered.c',
  'device/layered_plan.c',
  'device/plan.c',
  'device/predict.c',
  'estimate.c',
  'evaluation/cross_validation.c',
  'evaluation/importance.c',
  'evaluation/metrics.c',
  'evaluation/results.c',
  'io/arrays.c',
  'io/dataset.c',
  'io/explain.c',
  'io/export.c',
  'io/export_c.c',
  'io/export_fann.c',
  'io/export_scaling.c',
  'io/import_fann.c',
  'io/model_file.c',
  'io/report.c',
  'io/scaling.c',
  'io/shard.c',
  'model/confusion.c',
  'model/date_inputs.c',
  'model/encoding.c',
  'model/fann_neuron.c',
  'model/forward.c',
  'model/init.c',
  'model/model.c',
  'model/predict.c',
  'model/rows.c',
  'model/score.c',
  'model/validate.c',
  'predictor.c',
  'reference/reference.c',
)
if has_text
  lib_sources += files(
    'io/categories.c',
    'io/cells.c',
    'io/column_kinds.c',
    'io/csv.c',
    'io/cycles.c',
    'io/dates.c',
    'io/distinct.c',
    'io/encode.c',
    'io/fann.c',
    'io/folds.c',
    'io/idx.c',
    'io/libsvm.c',
    'io/load.c',
    'io/model_columns.c',
    'io/numbers.c',
    'io/pack.c',
    'io/passes.c',
    'io/pattern.c',
    'io/profile.c',
    'io/resume.c',
    'io/roles.c',
    'io/targets.c',
    'io/totals.c',
  )
else
  lib_sources += files('io/without_text.c')
endif

protoc = find_program('protoc-c', required: get_option('onnx'))
onnx_dependencies = [
  dependency('libprotobuf-c', required: get_option('onnx')),
  dependency('jansson', required: get_option('onnx')),
]
if protoc.found() and onnx_dependencies[0].found() and onnx_dependencies[1].found()
  lib_dependencies += onnx_dependencies
  lib_sources += files('io/export_onnx.c')
  lib_sources += custom_target(
    input: 'io/onnx.proto',
    output: ['onnx.pb-c.c', 'onnx.pb-c.h'],
    command: [
      protoc,
      '--proto_path=' + meson.current_source_dir() / 'io',
      '--c_out=@OUTDIR@',
      meson.current_source_dir() / 'io/onnx.proto',
    ],
  )
else
  lib_sources += files('io/without_onnx.c')
endif

lib_sources += embed_kernel.process(
  kernel_folder / 'mlp/mlp_epoch.cl',
  kernel_folder / 'mlp/mlp_forward.cl',
  kernel_folder / 'mlp/mlp_layers.cl',
  kernel_folder / 'mlp/mlp_packed.cl',
  kernel_folder / 'mlp/mlp_shards.cl',
  kernel_folder / 'mlp/mlp_tiled.cl',
  kernel_folder / 'mlp/mlp_units.cl',
  kernel_folder / 'mlp/mlp_update.cl',
)
