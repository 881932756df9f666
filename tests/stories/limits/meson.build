stories = ['bombs', 'dpkg', 'edges', 'growth', 'threads', 'worst']
