tool_sources += files('ceremony.cpp', 'check.cpp', 'commands.cpp', 'folder.cpp', 'html_page.cpp', 'page.cpp',
                      'pdf_page.cpp', 'quorum.cpp', 'screen.cpp', 'sheet.cpp', 'surroundings.cpp')
