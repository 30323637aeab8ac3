subdir('formats')
subdir('match')
