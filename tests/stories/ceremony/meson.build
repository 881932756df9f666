stories = ['codex32', 'request', 'sheets', 'surroundings', 'terminal', 'tiers']
