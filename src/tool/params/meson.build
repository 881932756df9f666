tool_sources += files('commands.cpp', 'numbers.cpp', 'plot.cpp', 'profile.cpp', 'search.cpp', 'show.cpp')
