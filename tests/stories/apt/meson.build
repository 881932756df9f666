stories = [
  'countersign', 'enrolment', 'failures', 'forgery', 'framing', 'gate', 'install', 'layouts', 'replay',
  'routes', 'unattended',
]
