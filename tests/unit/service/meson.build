unit_sources = files(
  'channel_test.cpp',
  'memory_budget_test.cpp',
  'message_test.cpp',
  'service_test.cpp',
)
unit_needs = [samples]
