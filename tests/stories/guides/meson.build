stories = ['administration', 'algorithms', 'contributing', 'demo', 'keyrings', 'publishing', 'readme']
