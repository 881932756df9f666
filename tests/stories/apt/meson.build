stories = [
  'countersign', 'enrolment', 'failures', 'forgery', 'framing', 'gate', 'install', 'layouts', 'mirror_lists',
  'programs', 'quorum',
  'replay', 'rotation', 'routes', 'theft', 'unattended',
  'approvals', 'revocations', 'secrets', 'stranded', 'vendor', 'certificates', 'years',
  'odd_repositories', 'odd_sources', 'outage', 'redirector',
  'kept', 'placing',
  'chroot', 'disguise', 'hostile', 'privileges', 'snapshot', 'snapshot_server', 'status',
  'clock', 'paths', 'releases', 'standins', 'ordinary', 'timer',
  'behind', 'client_package', 'converge', 'dpkg_check', 'idle', 'monitoring', 'report_only', 'rollout', 'transports',
]
