test_sources += files('test_feature_files.c', 'test_fields.c', 'test_npz.c')
