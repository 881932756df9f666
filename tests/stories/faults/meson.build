stories = [
  'damage',
  'keys',
  'memory',
  'races',
  'reads',
  'signatures',
  'surroundings',
]
