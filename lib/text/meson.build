lib_sources += files(
  'cell.c',
  'chart.c',
  'date.c',
  'date_order.c',
  'name_list.c',
  'number.c',
  'text.c',
  'word_table.c',
)

# fast_float is headers alone, and its one caller needs nothing of the C++ library at run time.
has_fast_float = add_languages('cpp', native: false, required: get_option('fast_float'))
if has_fast_float
  cxx = meson.get_compiler('cpp')
  # GCC and Clang cannot link each other's sanitized or link-time-optimised code.
  fast_float = get_option('fast_float').require(
    cxx.get_id() == cc.get_id(),
    error_message: 'CC and CXX must both be GCC, or both Clang',
  )
  has_fast_float = cxx.has_header('fast_float/fast_float.h', required: fast_float)
endif
lib_sources += files(has_fast_float ? 'number_fast_float.cpp' : 'without_fast_float.c')

text_dependencies = [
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
    'arff_table.c',
    'arrow_cell.c',
    'arrow_table.c',
    'json_reader.c',
    'json_table.c',
    'kept_blocks.c',
    'named_table.c',
    'names.c',
    'shared_words.c',
    'table.c',
    'table_delimiter.c',
    'table_header.c',
    'table_layout.c',
    'table_notes.c',
    'table_pass.c',
    'table_read.c',
    'table_records.c',
    'table_split.c',
    'text_blocks.c',
    'text_cutter.c',
    'text_decoder.c',
    'text_reader.c',
  )
else
  lib_sources += files('without_text.c')
endif
