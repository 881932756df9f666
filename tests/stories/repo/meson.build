stories = ['live', 'lockouts', 'rivals', 'tools', 'tree']
