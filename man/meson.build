scdoc = find_program('scdoc', required: get_option('man'))
if not scdoc.found()
  subdir_done()
endif

foreach page : ['cascade.1', 'clml.1', 'facedetect.1', 'imfilter.1', 'lda.1', 'mlp.1', 'sift.1', 'libclml.3']
  custom_target(
    page,
    input: page + '.scd',
    output: page,
    command: scdoc,
    feed: true,
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man' + page.split('.')[1],
  )
endforeach
