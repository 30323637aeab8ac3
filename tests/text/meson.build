test_sources += files(
  'test_table.c',
  'test_text_reader.c',
)
