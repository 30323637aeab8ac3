lib_sources += files(
  'chain.c',
  'counts.c',
  'device.c',
  'estimate.c',
  'model.c',
  'plan.c',
  'priors.c',
  'reference.c',
  'tally.c',
  'trainer.c',
)
lib_sources += lda_kernels
subdir('input')
subdir('model')
