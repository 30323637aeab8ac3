cc.has_header('uthash.h', required: true)
lib_sources += files('cell.c', 'chart.c', 'name_list.c', 'text.c', 'word_table.c')

text_dependencies = [
  cc.find_library('csv', has_headers: 'csv.h', required: get_option('text')),
  dependency('icu-uc', include_type: 'system', required: get_option('text')),
  dependency('jansson', required: get_option('text')),
]
has_text = true
foreach needed : text_dependencies
  has_text = has_text and needed.found()
endforeach
if has_text
  lib_dependencies += text_dependencies
  lib_sources += files(
    'names.c',
    'table.c',
    'table_delimiter.c',
    'table_header.c',
    'table_layout.c',
    'table_notes.c',
    'table_records.c',
    'text_reader.c',
  )
else
  lib_sources += files('without_text.c')
endif
