stories = ['text', 'lists', 'wrong', 'odd-names']
