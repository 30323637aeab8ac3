test_sources += files('test_formats.c', 'test_languages.c', 'test_word_lists.c', 'test_word_order.c', 'text_cases.c')
