stories = ['administration', 'algorithms', 'contributing', 'demo', 'keyrings', 'object_store', 'publishing', 'readme']
