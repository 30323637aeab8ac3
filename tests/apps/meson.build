test_sources += files(
  'lda_corpus.c',
  'mlp_tables.c',
  'shell.c',
  'sift_photos.c',
  'test_auto.c',
  'test_byte_size.c',
  'test_cascade_tool.c',
  'test_clml.c',
  'test_completion.c',
  'test_examples.c',
  'test_facedetect.c',
  'test_facedetect_blur.c',
  'test_facedetect_inputs.c',
  'test_facedetect_movies.c',
  'test_facedetect_pictures.c',
  'test_facedetect_video.c',
  'test_imfilter.c',
  'test_lda_classify.c',
  'test_lda_outputs.c',
  'test_lda_ranks.c',
  'test_lda_train.c',
  'test_manual.c',
  'test_mlp_apply.c',
  'test_mlp_ranks.c',
  'test_mlp_train.c',
  'test_ordinary_files.c',
  'test_ranks.c',
  'test_ranks_images.c',
  'test_sift_extract.c',
  'test_sift_fundamental.c',
  'test_sift_match.c',
  'test_sift_search.c',
  'test_stop.c',
)
test_programs += apps + video_modules + examples
test_dependencies += [app_common_dep, video_flag]

test_programs += executable('ranks-probe', 'ranks_probe.c', dependencies: [clml_dep, app_common_dep])
if mpi.found()
  test_programs += mpi_modules
  test_programs += shared_module('clml-mpi', kwargs: mpi_module, c_args: '-DTRANSPORT_CHUNK_BYTES=40')
endif

test_sources += files('test_readme.c')
test_programs += executable(
  'readme-example',
  custom_target(
    input: '../../README.md',
    output: 'readme_example.c',
    command: [find_program('readme_example.py'), '@INPUT@', '@OUTPUT@'],
  ),
  dependencies: clml_dep,
)
