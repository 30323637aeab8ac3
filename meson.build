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

glib = dependency('glib-2.0', version: '>=2.66', include_type: 'system')
jansson = dependency('jansson')
libm = cc.find_library('m', required: false)
threads = dependency('threads')

embed = find_program('scripts/embed.py')
# Turns NAME.cl, with its includes inlined, into the C symbols NAME_cl and NAME_cl_bytes.
embed_kernel = generator(
  embed,
  arguments: [
    '@BASENAME@_cl',
    '@INPUT@',
    '@OUTPUT@',
    '--include-dir',
    meson.project_source_root() / 'kernels',
    '--depfile',
    '@DEPFILE@',
  ],
  output: '@BASENAME@_cl.c',
  depfile: '@BASENAME@_cl.d',
)

subdir('kernels')
subdir('lib')
subdir('apps')
subdir('man')
subdir('bench')
subdir('tests')
