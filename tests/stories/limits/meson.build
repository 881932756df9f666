stories = ['bombs', 'dpkg', 'edges', 'growth', 'suites', 'threads', 'worst']
