test_sources += files('matching.c', 'test_homography.c', 'test_matcher.c')
