stories = ['fetch', 'live', 'lockouts', 'rivals', 'sign_live', 'sqv', 'tools', 'tree']
