lib_sources += files(
  'cell.c',
  'chart.c',
  'name_list.c',
  'normalized_name.c',
  'table.c',
  'table_delimiter.c',
  'table_header.c',
  'table_layout.c',
  'table_names.c',
  'table_notes.c',
  'table_preamble.c',
  'table_records.c',
  'text.c',
  'text_reader.c',
  'word_table.c',
)
lib_dependencies += [
  cc.find_library('csv', has_headers: 'csv.h'),
  dependency('icu-uc', include_type: 'system'),
]
