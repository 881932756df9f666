stories = [
  'ceremony',
  'damage',
  'keyrings',
  'keys',
  'memory',
  'races',
  'reads',
  'repository',
  'signatures',
  'surroundings',
  'trust',
]
