stories = ['editing', 'monitoring', 'parts', 'renewal', 'scopes', 'theft', 'vendors']
