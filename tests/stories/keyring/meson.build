stories = ['editing', 'monitoring', 'parts', 'scopes', 'theft', 'vendors']
