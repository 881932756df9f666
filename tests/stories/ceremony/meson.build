stories = []
