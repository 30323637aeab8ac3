has_python = python.found() and python.language_version().version_compare('>=3.11')
if has_python
  python_headers = python.dependency(required: get_option('python'), include_type: 'system')
  # Meson 1.0 finds the dependency even without its headers.
  has_python = python_headers.found() and cc.has_header('Python.h', dependencies: python_headers)
endif
get_option('python').require(has_python, error_message: 'it needs Python 3.11 or later')
if has_python
  native_include = include_directories('native')
  native_sources = files(
    'native/call.c',
    'native/callbacks.c',
    'native/from_python.c',
    'native/module.c',
    'native/pointer.c',
    'native/to_python.c',
  )
  generator_main = files('generate/main.py')
  subdir('clml')
endif

if is_wheel
  caches = ['__pycache__']
  foreach name : package_files
    caches += name / '__pycache__'
  endforeach
  install_subdir(
    'clml',
    install_dir: package_folder,
    strip_directory: true,
    exclude_files: 'meson.build',
    exclude_directories: caches,
    install_tag: 'python-runtime',
  )
  python.install_sources('_clml_tools.py', pure: false)
endif
