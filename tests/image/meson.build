test_sources += files(
  'fixtures.c',
  'test_image_cases.c',
  'test_image_files.c',
  'test_image_jpeg.c',
  'test_image_pnm.c',
  'test_pixels.c',
)
