stories = ['lockouts', 'rivals', 'tools', 'tree']
