tool_sources += files('commands.cpp', 'numbers.cpp', 'plot.cpp', 'search.cpp', 'show.cpp', 'subject.cpp')
