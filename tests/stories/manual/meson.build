stories = ['completion', 'examples', 'fixtures', 'recipes', 'reference', 'second_reader', 'trees', 'uploads']
