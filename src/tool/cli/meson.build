tool_verifier_sources += files('console.cpp', 'dispatch.cpp', 'help.cpp', 'invocation.cpp', 'json.cpp', 'program.cpp',
                               'progress.cpp', 'terminal.cpp')
option_parser_source = files('parse.cpp')
