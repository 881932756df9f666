stories = ['administration', 'algorithms', 'demo', 'keyrings', 'publishing', 'readme']
