stories = ['administration', 'algorithms', 'contributing', 'demo', 'keyrings', 'openpgp', 'object_store', 'publishing', 'readme']
