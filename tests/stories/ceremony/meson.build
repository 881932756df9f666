stories = ['codex32', 'request', 'runbook', 'shares', 'sheets', 'surroundings', 'terminal', 'tiers']
