lib_sources += files(
  'bags.c',
  'columns.c',
  'corpus.c',
  'filter.c',
  'folder.c',
  'json_reader.c',
  'jsonl.c',
  'load.c',
  'recipe.c',
  'share.c',
  'sniff.c',
  'sniff_table.c',
  'splitter.c',
  'stop_list.c',
  'text_rows.c',
  'token_order.c',
  'vocabulary.c',
)
lib_sources += custom_target(
  'english_stop_words',
  input: '../../../data/stopwords/english.txt',
  output: 'english_stop_words.c',
  command: [embed, 'corpus_english_stop_words', '@INPUT@', '@OUTPUT@'],
)
cc.has_header('uthash.h', required: true)
lib_dependencies += jansson
