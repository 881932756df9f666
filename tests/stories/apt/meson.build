stories = [
  'countersign', 'enrolment', 'failures', 'forgery', 'framing', 'gate', 'install', 'layouts', 'programs', 'quorum',
  'replay', 'rotation', 'routes', 'theft', 'unattended',
]
