# A story is one script, run against the built program in a fresh folder. Status 77 means skipped.
bash = find_program('bash')
foreach topic : [
  'files',
  'messy',
  'faults',
  'keyring',
  'family',
  'guides',
  'repo',
  'apt',
  'ceremony',
  'params',
  'measure',
  'manual',
  'limits',
]
  stories = []
  subdir(topic)
  suites = ['stories'] + (topic in ['guides', 'manual'] ? ['documents'] : [])
  foreach story : stories
    test(topic + '-' + story, bash, args: files(topic / story + '.sh'), suite: suites, timeout: 600,
         env: {'SPXSIGN': spxsign.full_path()}, depends: spxsign)
  endforeach
endforeach
