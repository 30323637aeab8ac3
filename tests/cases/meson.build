# Files as users really have them, each with its right result.
subdir('faces')
subdir('features')
subdir('outputs')
subdir('pictures')
subdir('tables')
subdir('text')
