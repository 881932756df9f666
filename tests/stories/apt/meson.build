stories = [
  'countersign', 'enrolment', 'failures', 'forgery', 'framing', 'gate', 'install', 'layouts', 'quorum', 'replay',
  'rotation', 'routes', 'theft', 'unattended',
]
