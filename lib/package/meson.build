# The static library, and what other builds find libclml by.

# An archive has no hidden symbols, so names such as array_append would clash with a program's own.
# Linking the objects into one first lets those names be made local. Under link-time optimisation
# that one must be machine code, for objcopy to see its symbols.
lto_arguments = get_option('b_lto') ? ['-flto'] : []
if cc.get_id() == 'gcc'
  lto_arguments += '-flinker-output=nolto-rel'
endif
whole_archive = ['-Wl,--whole-archive', '@INPUT@', '-Wl,--no-whole-archive']
if is_macos
  whole_archive = ['-Wl,-all_load', '@INPUT@']
endif
single_object = custom_target(
  input: clml_internal,
  output: 'joined.o',
  command: [cc.cmd_array(), lto_arguments, '-r', '-nostdlib', whole_archive, '-o', '@OUTPUT@'],
)
# Apple's linker has made the hidden symbols local already.
if not is_macos
  single_object = custom_target(
    input: single_object,
    output: 'clml.o',
    command: [find_program('objcopy'), '--localize-hidden', '@INPUT@', '@OUTPUT@'],
  )
endif
libclml_static = static_library('clml', single_object, pic: true, install: true)
clml_static_dep = declare_dependency(
  link_with: libclml_static,
  include_directories: public_include,
  dependencies: lib_dependencies,
)

# A parent project that does not say which it wants gets the first.
prefers_static = get_option('default_library') == 'static'
foreach is_static : [prefers_static, not prefers_static]
  meson.override_dependency('clml', is_static ? clml_static_dep : clml_dep, static: is_static)
endforeach

pkgconfig = import('pkgconfig')
summary = 'Classical machine learning and vision on OpenCL'
pkgconfig.generate(libclml, name: 'clml', description: summary, libraries_private: lib_dependencies)
# The flags of `pkg-config --static clml` still take the shared library, unless the whole program is
# static, and a static program cannot load OpenCL.
pkgconfig.generate(
  name: 'clml-static',
  description: summary + ', as a static library',
  libraries: ['${libdir}/libclml.a', lib_dependencies],
)

major = meson.project_version().split('.')[0]
foreach name : ['clml-config.cmake', 'clml-config-version.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    format: 'cmake@',
    configuration: {
      'VERSION': meson.project_version(),
      'MAJOR': major,
      'SONAME': (is_macos ? 'libclml.@0@.dylib' : 'libclml.so.@0@').format(major),
      'POINTER_BYTES': cc.sizeof('void *'),
      'LIBDIR': get_option('prefix') / get_option('libdir'),
      'INCLUDEDIR': get_option('prefix') / get_option('includedir'),
    },
    install_dir: get_option('libdir') / 'cmake/clml',
  )
endforeach
