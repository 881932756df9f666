stories = ['demo', 'keyrings', 'readme']
