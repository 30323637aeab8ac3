face_kernels = embed_kernel.process('face/face_scan.cl', 'face/face_finish.cl')
