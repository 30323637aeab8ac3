test_sources += files(
  'test_annotations.c',
  'test_boost.c',
  'test_cascade.c',
  'test_cascade_save.c',
  'test_edit.c',
  'test_scenes.c',
  'test_everywhere.c',
  'test_group.c',
  'test_network.c',
  'test_scaling.c',
  'test_train.c',
  'test_train_quality.c',
)
test_sources += files('detecting.c', 'test_acceptance.c', 'test_detector.c', 'test_link.c', 'test_stages.c')
test_sources += embed_kernel.process('face_probe.cl')
