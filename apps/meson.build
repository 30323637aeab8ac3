# The tools see libclml as any other program does: through its public headers.
app_dependencies = [
  clml_dep.partial_dependency(includes: true),
  glib,
  jansson,
  libm,
  threads,
  dependency('icu-uc'),
  dependency('zlib'),
]

app_common = static_library(
  'app-common',
  'common/chart.c',
  'common/cli.c',
  'common/commands.c',
  'common/csv_writer.c',
  'common/device.c',
  'common/draw.c',
  'common/ending.c',
  'common/inputs.c',
  'common/json_line.c',
  'common/lanes.c',
  'common/memory.c',
  'common/message.c',
  'common/name_list.c',
  'common/outputs.c',
  'common/picture_file.c',
  'common/pipeline.c',
  'common/stop.c',
  'common/stream.c',
  'common/survey.c',
  'common/text_file.c',
  'common/whole_file.c',
  dependencies: app_dependencies,
)

report_style = custom_target(
  input: 'lda/report.css',
  output: 'report_css.c',
  command: [embed, 'report_css', '@INPUT@', '@OUTPUT@'],
)

# The parts of clml that the tests call too.
clml_trials = static_library(
  'clml-trials',
  custom_target(
    input: '../data/samples/astronaut.jpg',
    output: 'mosaic_photo.c',
    command: [embed, 'mosaic_photo', '@INPUT@', '@OUTPUT@'],
  ),
  'clml/candidates.c',
  'clml/duel.c',
  'clml/entries.c',
  'clml/mosaic.c',
  'clml/random_cascade.c',
  'clml/search.c',
  'clml/target.c',
  'clml/workload.c',
  'clml/workload_face.c',
  'clml/workload_lda.c',
  'clml/workload_list.c',
  'clml/workload_match.c',
  'clml/workload_mlp.c',
  'clml/workload_sift.c',
  dependencies: app_dependencies,
)
clml_trials_dep = declare_dependency(
  link_with: [clml_trials, app_common],
  include_directories: '.',
)

app_sources = {
  'clml': files(
    'clml/devices.c',
    'clml/main.c',
    'clml/selftest.c',
    'clml/settings.c',
    'clml/tune.c',
    'clml/tune_report.c',
  ),
  'facedetect': files(
    'facedetect/finder.c',
    'facedetect/hold.c',
    'facedetect/images.c',
    'facedetect/main.c',
    'facedetect/mark.c',
    'facedetect/rank.c',
    'facedetect/report.c',
    'facedetect/settings.c',
    'facedetect/video.c',
    'facedetect/y4m.c',
  ),
  'lda': [report_style] + files(
    'lda/digest.c',
    'lda/evaluate.c',
    'lda/job.c',
    'lda/main.c',
    'lda/mallet.c',
    'lda/options.c',
    'lda/pyldavis.c',
    'lda/report.c',
    'lda/settings.c',
    'lda/shares.c',
    'lda/split.c',
    'lda/sweep.c',
    'lda/topics.c',
    'lda/train.c',
  ),
  'mlp': files(
    'mlp/class_weights.c',
    'mlp/describe.c',
    'mlp/job.c',
    'mlp/main.c',
    'mlp/options.c',
    'mlp/predict.c',
    'mlp/reading.c',
    'mlp/scores.c',
    'mlp/settings.c',
    'mlp/train.c',
  ),
  'sift': files(
    'sift/extract.c',
    'sift/extractor.c',
    'sift/main.c',
    'sift/matching.c',
    'sift/pairs.c',
    'sift/report.c',
    'sift/settings.c',
    'sift/sketch.c',
    'sift/view.c',
  ),
}

apps = []
foreach name, sources : app_sources
  apps += executable(
    name,
    sources,
    link_with: [clml_trials, app_common],
    dependencies: [clml_dep, app_dependencies],
    install: true,
  )
endforeach
