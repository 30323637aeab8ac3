public_include = include_directories('include')
private_include = include_directories('.', '../kernels')

lib_sources = files(
  'core/container.c',
  'core/error.c',
  'core/file.c',
  'core/log.c',
  'core/options.c',
  'core/sizes.c',
  'core/string_list.c',
  'core/threads.c',
  'core/version.c',
)
lib_dependencies = [glib, libm, threads]
subdir('runtime')
subdir('sched')
subdir('io')
subdir('face')
subdir('sift')
subdir('lda')
subdir('mlp')

libclml = both_libraries(
  'clml',
  lib_sources,
  c_args: ['-DCLML_VERSION="@0@"'.format(meson.project_version()), '-fno-math-errno'],
  include_directories: [public_include, private_include],
  dependencies: lib_dependencies,
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)

# What a program outside the library sees.
clml_dep = declare_dependency(
  link_with: libclml.get_shared_lib(),
  include_directories: public_include,
)
meson.override_dependency('clml', clml_dep)

# For the tests, which also reach the hidden functions.
clml_internal_dep = declare_dependency(
  link_with: libclml.get_static_lib(),
  include_directories: [public_include, private_include],
  dependencies: lib_dependencies,
)

install_subdir('include/clml', install_dir: get_option('includedir'))
import('pkgconfig').generate(
  libclml,
  name: 'clml',
  description: 'Classical machine learning and vision on OpenCL',
)
