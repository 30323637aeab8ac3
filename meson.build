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

is_wheel = get_option('wheel')

# One message for all that is missing. Pip hides what a build leaves out, so it needs more.
needed = {'glib-2.0': 'libglib2.0-dev', 'expat': 'libexpat1-dev', 'zlib': 'zlib1g-dev'}
if not meson.is_subproject()
  needed += {'jansson': 'libjansson-dev'}
endif
if is_wheel
  needed += {'icu-uc': 'libicu-dev', 'libexif': 'libexif-dev', 'libjpeg': 'libjpeg-dev', 'libpng': 'libpng-dev'}
endif
missing = cc.has_header('CL/cl.h') ? [] : ['opencl-c-headers']
if not find_program('pkg-config', required: false).found()
  missing += 'pkg-config'
endif
foreach name, package : needed
  if not dependency(name, required: false).found()
    missing += package
  endif
endforeach
if missing.length() > 0
  error('Some libraries are missing. On Debian and Ubuntu, run: sudo apt-get install ' + ' '.join(missing))
endif

glib = dependency('glib-2.0', version: '>=2.68', include_type: 'system')
libm = cc.find_library('m', required: false)
threads = dependency('threads')

is_macos = host_machine.system() == 'darwin'
# In a run-time search path: the folder of the binary that has the path.
rpath_origin = is_macos ? '@loader_path' : '$ORIGIN'

# Where the programs and modules go that users do not run themselves.
private_folder = get_option('libdir') / 'clml'
python = import('python').find_installation(is_wheel ? '' : 'python3', required: get_option('python'))
package_folder = ''
if is_wheel
  package_folder = python.get_install_dir(pure: false, subdir: 'clml')
  private_folder = package_folder / 'bin' # With libclml and the tools.
endif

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
# A binary of libclml must come with the notices of the cascade, the network and the stop lists that it holds.
install_data('LICENSE', install_dir: doc_folder)
install_data('data/cascades/README.md', install_dir: doc_folder / 'data/cascades')
install_data('data/stopwords/README.md', install_dir: doc_folder / 'data/stopwords')
install_data('data/yunet/README.md', 'data/yunet/LICENSE', install_dir: doc_folder / 'data/yunet')

subdir('lib')
if meson.is_subproject()
  subdir_done()
endif

subdir('apps')
subdir('python')
if is_wheel
  subdir_done()
endif

# Laid out as in the source, so that the pages' links and commands work.
install_data('README.md', 'CHANGELOG.md', 'CONTRIBUTING.md', install_dir: doc_folder)
install_data('data/README.md', install_dir: doc_folder / 'data')
install_subdir('data/samples', install_dir: doc_folder / 'data')
install_subdir('docs', install_dir: doc_folder)
install_subdir('examples', install_dir: doc_folder, exclude_files: 'meson.build')

subdir('examples')
subdir('man')
subdir('bench')
subdir('tests')
