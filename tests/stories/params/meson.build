stories = ['params']
