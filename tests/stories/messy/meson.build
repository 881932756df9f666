stories = ['text', 'lists', 'wrong', 'odd-names', 'indexes', 'packages', 'tars']
