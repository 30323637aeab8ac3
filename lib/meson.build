public_include = include_directories('include')
private_include = include_directories('.', '../kernels')

lib_sources = []
lib_dependencies = [glib, libm, threads]
subdir('core')
subdir('runtime')
subdir('sched')
subdir('image')
subdir('text')
subdir('pipeline')
modules = ['face', 'sift', 'match', 'lda', 'mlp', 'tensor']
foreach module : modules
  subdir(module)
endforeach
subdir('search')
subdir('selftest')

# Where a program that has libclml linked into it finds clml-check. A subproject is seldom installed.
check_folder = get_option('prefix') / private_folder
if meson.is_subproject()
  check_folder = meson.current_build_dir()
endif

opencl_loader = is_macos ? '/System/Library/Frameworks/OpenCL.framework/OpenCL' : 'libOpenCL.so.1'

placement = {'version': meson.project_version()}
if is_wheel
  # A wheel cannot hold the links that a version brings.
  placement = {'install_dir': private_folder, 'install_rpath': rpath_origin}
endif

libclml = shared_library(
  'clml',
  lib_sources,
  c_args: [
    '-DCLML_VERSION="@0@"'.format(meson.project_version()),
    '-DCLML_CHECK_PROGRAM="@0@"'.format(check_folder / 'clml-check'),
    '-DCLML_MODULES="@0@"'.format('|'.join(modules)),
    '-DCLML_OPENCL_LOADER="@0@"'.format(opencl_loader),
    '-fno-math-errno',
  ],
  # objcopy cannot hide GCC's unique symbols for the static library.
  cpp_args: ['-fno-exceptions', '-fno-rtti'] + (cc.get_id() == 'gcc' ? ['-fno-gnu-unique'] : []),
  include_directories: [public_include, private_include],
  dependencies: [lib_dependencies, late_headers],
  gnu_symbol_visibility: 'inlineshidden',
  link_language: 'c',
  install: true,
  kwargs: placement,
)

# What a program outside the library sees.
clml_dep = declare_dependency(link_with: libclml, include_directories: public_include)

generators_dep = declare_dependency(
  sources: generator_sources,
  include_directories: '.',
  dependencies: [glib, libm],
)

check_program = executable(
  'clml-check',
  'selftest/main.c',
  include_directories: '.',
  dependencies: [clml_dep, glib],
  install: true,
  install_dir: private_folder,
  install_rpath: is_wheel ? rpath_origin : rpath_origin / '..',
)

# For the tests, which also reach the hidden functions.
clml_internal = static_library('clml-internal', objects: libclml.extract_all_objects(recursive: true))
clml_internal_dep = declare_dependency(
  link_with: clml_internal,
  include_directories: [public_include, private_include],
  dependencies: lib_dependencies,
)

install_subdir('include/clml', install_dir: get_option('includedir'))
subdir('package')
