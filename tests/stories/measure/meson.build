stories = ['bench', 'selftest']
