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
  'log',
  'ceremony',
  'token',
  'serve',
  'params',
  'measure',
  'manual',
  'limits',
]
  stories = []
  story_needs = [spxsign]
  subdir(topic)
  suites = ['stories'] + (topic in ['guides', 'manual'] ? ['documents'] : [])
  foreach story : stories
    test(topic + '-' + story, bash, args: files(topic / story + '.sh'), suite: suites, timeout: 600,
         env: {'SPXSIGN': spxsign.full_path()}, depends: story_needs)
  endforeach
endforeach
