stories = ['bombs', 'dpkg', 'edges', 'threads', 'worst']
