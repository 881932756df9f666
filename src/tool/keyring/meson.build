tool_sources += files('edit.cpp', 'files.cpp', 'sign.cpp', 'status.cpp')
