lib_sources += files(
  'api.c',
  'arguments.c',
  'arrange.c',
  'boxes.c',
  'check.c',
  'device.c',
  'launch.c',
  'operation.c',
  'pieces.c',
  'plan.c',
  'reference.c',
  'segments.c',
  'source.c',
  'source_access.c',
  'source_boxes.c',
  'source_hooks.c',
  'source_steps.c',
  'tiles.c',
)
lib_sources += embed_kernel.process(
  kernel_folder / 'tensor/ranged_direct.cl',
  kernel_folder / 'tensor/ranged_tiled.cl',
)
