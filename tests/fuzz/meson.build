fuzz_targets = static_library(
  'fuzz-targets',
  'annotations.c',
  'cascade.c',
  'corpus.c',
  'dataset.c',
  'features.c',
  'fuzz.c',
  'image.c',
  'model.c',
  'network.c',
  'seeds.c',
  'settings.c',
  'shares.c',
  'tensor.c',
  'video.c',
  '../support/dataset_shares.c',
  '../support/ranks.c',
  include_directories: '..',
  dependencies: [clml_internal_dep, app_common_dep],
  build_by_default: false,
)

# In every build's list of commands, so that clang-tidy can check it.
fuzz_main = static_library(
  'fuzz-main',
  'main.c',
  c_args: '-DCLML_SOURCE_DIR="@0@"'.format(meson.project_source_root()),
  include_directories: '..',
  dependencies: clml_internal_dep,
  build_by_default: false,
)

if get_option('fuzz')
  executable(
    'clml-fuzz',
    link_whole: fuzz_main,
    link_with: fuzz_targets,
    link_args: '-fsanitize=fuzzer',
    dependencies: [clml_internal_dep, app_common_dep],
  )
endif
