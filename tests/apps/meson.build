test_sources += files(
  'shell.c',
  'test_clml.c',
  'test_facedetect.c',
  'test_facedetect_inputs.c',
  'test_facedetect_pictures.c',
  'test_facedetect_video.c',
)
test_programs += apps
