subdir('input')
subdir('model')
