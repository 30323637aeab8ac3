jansson = dependency('jansson') # For --json. The library needs it only for the feature `text`.

# The tools see libclml as any other program does: through its public headers.
app_dependencies = [
  clml_dep.partial_dependency(includes: true),
  glib,
  jansson,
  libm,
  threads,
]

# Meson's own search, called mpi, misses MPICH in older versions; mpi-c is Debian's name for
# whichever MPI its mpirun belongs to.
mpi_package = get_option('mpi_package')
mpi = dependency(
  mpi_package == '' ? ['mpi-c', 'mpi', 'mpich'] : mpi_package,
  required: get_option('mpi'),
  include_type: 'system',
)
# Each folder of programs gets this module; see common/mpi_transport.h.
mpi_module = {
  'sources': files('common/mpi_transport.c'),
  'name_prefix': '',
  'name_suffix': 'so',
  'include_directories': include_directories('.'),
  'dependencies': [clml_dep.partial_dependency(includes: true), glib, mpi],
}
mpi_modules = []
if mpi.found()
  mpi_modules += shared_module(
    'clml-mpi',
    kwargs: mpi_module,
    install: true,
    install_dir: private_folder,
  )
endif

# See facedetect/ffmpeg/module.h. The versions are those of FFmpeg 5.1.
ffmpeg = []
has_video = true
foreach name, version : {'avformat': '59.27', 'avcodec': '59.37', 'avutil': '57.28', 'swscale': '6.7', 'swresample': '4.7'}
  ffmpeg += dependency('lib' + name, version: '>=' + version, required: get_option('video'), include_type: 'system')
  has_video = has_video and ffmpeg[-1].found()
endforeach
video_flag = declare_dependency(compile_args: '-DHAS_VIDEO=@0@'.format(has_video.to_int()))
video_modules = []
if has_video
  video_modules += shared_module(
    'clml-video',
    'facedetect/ffmpeg/encoder.c',
    'facedetect/ffmpeg/input.c',
    'facedetect/ffmpeg/module.c',
    'facedetect/ffmpeg/output.c',
    'facedetect/ffmpeg/planes.c',
    'facedetect/ffmpeg/sound.c',
    name_prefix: '',
    name_suffix: 'so',
    gnu_symbol_visibility: 'hidden',
    dependencies: [clml_dep.partial_dependency(includes: true), glib, ffmpeg],
    install: true,
    install_dir: private_folder,
  )
endif

subdir('common')
app_common = static_library(
  'app-common',
  app_common_sources,
  c_args: '-DHAS_MPI=@0@'.format(mpi.found().to_int()),
  dependencies: [app_dependencies, cc.find_library('dl', required: false)],
)
app_common_dep = declare_dependency(
  link_with: app_common,
  include_directories: '.',
  dependencies: app_dependencies,
)

app_sources = {
  'cascade': files('cascade/main.c', 'cascade/options.c', 'cascade/train.c'),
  'clml': files(
    'clml/devices.c',
    'clml/main.c',
    'clml/options.c',
    'clml/selftest.c',
    'clml/tune.c',
  ),
  'facedetect': files(
    'facedetect/boxes.c',
    'facedetect/crops.c',
    'facedetect/images.c',
    'facedetect/job.c',
    'facedetect/main.c',
    'facedetect/media.c',
    'facedetect/options.c',
    'facedetect/print.c',
    'facedetect/video.c',
    'facedetect/video_file.c',
  ),
  'imfilter': files(
    'imfilter/compare.c',
    'imfilter/files.c',
    'imfilter/filter.c',
    'imfilter/main.c',
    'imfilter/options.c',
    'imfilter/window.c',
  ),
  'lda': files(
    'lda/classify.c',
    'lda/eval.c',
    'lda/export.c',
    'lda/main.c',
    'lda/options.c',
    'lda/similar.c',
    'lda/scores.c',
    'lda/sweep.c',
    'lda/topics.c',
    'lda/train.c',
  ),
  'mlp': files(
    'mlp/eval.c',
    'mlp/export.c',
    'mlp/info.c',
    'mlp/main.c',
    'mlp/options.c',
    'mlp/predict.c',
    'mlp/results.c',
    'mlp/train.c',
  ),
  'sift': files(
    'sift/extract.c',
    'sift/input.c',
    'sift/main.c',
    'sift/match.c',
    'sift/options.c',
    'sift/search.c',
  ),
}

# The relative path lets a prefix be moved, and the absolute one lets its bin be a link. Under /usr
# the loader needs neither.
installed_rpath = ''
if is_wheel
  installed_rpath = rpath_origin
elif get_option('prefix') != '/usr'
  library_folder = get_option('prefix') / get_option('libdir')
  from_programs = run_command(
    find_program('python3'),
    ['-c', 'import os, sys; print(os.path.relpath(*sys.argv[1:]))'],
    [library_folder, get_option('prefix') / get_option('bindir')],
    check: true,
  )
  installed_rpath = '@0@/@1@:@2@'.format(rpath_origin, from_programs.stdout().strip(), library_folder)
endif

apps = []
foreach name, sources : app_sources
  apps += executable(
    name,
    sources,
    dependencies: [clml_dep, app_common_dep, video_flag],
    install: true,
    install_dir: is_wheel ? private_folder : get_option('bindir'),
    install_rpath: installed_rpath,
  )
  install_data(
    'completion.bash',
    rename: name,
    install_dir: get_option('datadir') / 'bash-completion/completions',
  )
endforeach
