test_sources += files('test_cases.c', 'test_kinds.c')
