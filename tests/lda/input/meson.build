test_sources += files('reading.c', 'test_bags.c', 'test_corpus.c', 'test_text.c')
