stories = ['fetch', 'live', 'lockouts', 'neighbours', 'rivals', 'sign_live', 'sqv', 'tools', 'tree']
