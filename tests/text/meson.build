test_sources += files(
  'test_arrow.c',
  'test_number.c',
  'test_table.c',
  'test_table_blocks.c',
  'test_table_rules.c',
  'test_text_blocks.c',
  'test_text_reader.c',
  'test_word_table.c',
)
