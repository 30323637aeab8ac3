project(
  'libclml',
  'c',
  version: '0.1.0',
  license: 'Apache-2.0',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_DEFAULT_SOURCE',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_68',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_68',
  # Results must not depend on whether the compiler fuses a * b + c.
  '-ffp-contract=off',
  cc.get_supported_arguments(
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
  ),
  language: 'c',
)

if get_option('fuzz')
  instrumented = ['-fsanitize=fuzzer-no-link,float-cast-overflow', '-fno-sanitize-recover=all']
  add_project_arguments(instrumented, language: 'c')
  add_project_link_arguments(instrumented, language: 'c')
endif

glib = dependency('glib-2.0', version: '>=2.68', include_type: 'system')
libm = cc.find_library('m', required: false)
threads = dependency('threads')

is_macos = host_machine.system() == 'darwin'
# In a run-time search path: the folder of the binary that has the path.
rpath_origin = is_macos ? '@loader_path' : '$ORIGIN'

kernel_folder = meson.project_source_root() / 'kernels'
embed = find_program('scripts/embed.py')
# Turns NAME.cl, with its includes inlined, into the C symbols NAME_cl and NAME_cl_bytes.
embed_kernel = generator(
  embed,
  arguments: [
    '@BASENAME@_cl',
    '@INPUT@',
    '@OUTPUT@',
    '--include-dir',
    kernel_folder,
    '--depfile',
    '@DEPFILE@',
  ],
  output: '@BASENAME@_cl.c',
  depfile: '@BASENAME@_cl.d',
)

doc_folder = get_option('datadir') / 'doc' / 'clml'
# A binary of libclml must come with the notices of the cascade and the network that it holds.
install_data('LICENSE', install_dir: doc_folder)
install_data('data/cascades/README.md', install_dir: doc_folder / 'data/cascades')
install_data('data/yunet/README.md', 'data/yunet/LICENSE', install_dir: doc_folder / 'data/yunet')

subdir('lib')
if meson.is_subproject()
  subdir_done()
endif

# Laid out as in the source, so that the pages' links and commands work.
install_data('README.md', 'CHANGELOG.md', 'CONTRIBUTING.md', install_dir: doc_folder)
install_data('data/README.md', install_dir: doc_folder / 'data')
install_subdir('data/samples', install_dir: doc_folder / 'data')
install_subdir('docs', install_dir: doc_folder)
install_subdir('examples', install_dir: doc_folder, exclude_files: 'meson.build')

subdir('apps')
subdir('python')
subdir('examples')
subdir('man')
subdir('bench')
subdir('tests')
