lib_sources += files(
  'coherence.c',
  'fold.c',
  'infer.c',
  'query.c',
  'store.c',
  'top_words.c',
  'validate.c',
)
