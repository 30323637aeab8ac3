lib_sources += files(
  'coherence.c',
  'fold.c',
  'infer.c',
  'join.c',
  'migrate.c',
  'query.c',
  'spread.c',
  'store.c',
  'top_words.c',
  'validate.c',
)
