stories = ['codex32', 'sheets', 'surroundings', 'terminal']
