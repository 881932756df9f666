stories = ['signing', 'policy', 'callers', 'faults', 'tools', 'farm']
