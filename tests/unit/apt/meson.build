unit_sources = files(
  'enrolment_test.cpp', 'fetching_test.cpp', 'ledger_test.cpp', 'protocol_test.cpp', 'release_test.cpp', 'serial_test.cpp',
  'snapshot_test.cpp', 'sources_test.cpp', 'stanza_test.cpp', 'store_test.cpp',
)
unit_needs = [repo]
