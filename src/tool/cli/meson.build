tool_verifier_sources += files('console.cpp', 'help.cpp', 'invocation.cpp', 'program.cpp', 'progress.cpp', 'run.cpp',
                               'terminal.cpp')
tool_sources += files('dispatch.cpp', 'groups.cpp')
wrapper_sources = files('json.cpp', 'parse.cpp')
