repo_sources += files(
  'call.cpp',
  'caller.cpp',
  'channel.cpp',
  'connection.cpp',
  'journal.cpp',
  'listener.cpp',
  'memory_budget.cpp',
  'policy.cpp',
  'remote_signer.cpp',
  'service.cpp',
  'unix_socket.cpp',
)
