stories = ['tools', 'tree']
