stories = ['tree']
