# This folder of the build is the package: the extension, and links to the Python sources.

native_tables = custom_target(
  output: ['tables.c', '_native.pyi'],
  command: [
    python,
    '-B',
    generator_main,
    meson.project_source_root() / 'lib/include/clml',
    '@OUTPUT@',
    '@DEPFILE@',
  ],
  depfile: 'tables.d',
  install: is_wheel,
  install_dir: [false, package_folder],
  install_tag: 'python-runtime',
)

shared_module(
  '_native',
  [native_sources, native_tables[0]],
  name_prefix: '',
  name_suffix: 'abi3.so',
  c_args: '-DPy_LIMITED_API=0x030b0000',
  include_directories: native_include,
  dependencies: [clml_dep, python_headers, threads],
  gnu_symbol_visibility: 'hidden',
  install: is_wheel,
  install_dir: package_folder,
  install_rpath: rpath_origin / 'bin',
  install_tag: 'python-runtime',
)

custom_target(
  'stock_cascades',
  input: '../../data/cascades/opencv.tar.xz',
  output: 'cascades',
  command: [python, '-m', 'tarfile', '--extract', '@INPUT@', '@OUTPUT@'],
  build_by_default: true,
  install: is_wheel,
  install_dir: package_folder,
  install_tag: 'python-runtime',
)

package_files = [
  '__init__.py',
  '_arrays.py',
  '_cascades.py',
  '_classes.py',
  '_corpora.py',
  '_datasets.py',
  '_devices.py',
  '_errors.py',
  '_faces.py',
  '_filters.py',
  '_images.py',
  '_matching.py',
  '_networks.py',
  '_progress.py',
  '_sift.py',
  '_topics.py',
  'array',
  'cv',
  'py.typed',
  'sklearn',
]
foreach name : package_files
  custom_target(
    'link-' + name,
    output: name,
    command: ['ln', '-sfn', meson.current_source_dir() / name, '@OUTPUT@'],
    build_by_default: true,
  )
endforeach
