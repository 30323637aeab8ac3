test_sources += files('test_given.c', 'test_masks.c', 'test_pairs.c', 'test_pictures.c')
