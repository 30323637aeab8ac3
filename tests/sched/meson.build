test_sources += files('test_banks.c', 'test_choices.c', 'test_mechanisms.c', 'test_sync.c')
test_sources += embed_kernel.process('banks_probe.cl', 'sched_probe.cl')
test_sources += files('test_copy.c') + embed_kernel.process('copy_probe.cl')
test_sources += files('test_math.c') + embed_kernel.process('math_probe.cl')
