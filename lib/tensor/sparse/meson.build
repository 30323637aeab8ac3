lib_sources += files('api.c', 'device.c', 'layout.c', 'reference.c')
lib_sources += embed_kernel.process(kernel_folder / 'tensor/sparse_multiply.cl')
