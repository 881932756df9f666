stories = [
  'ceremony',
  'damage',
  'early',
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
