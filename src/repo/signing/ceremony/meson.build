# A library of its own, so that no other program comes to need libqrencode.
ceremony_sources = files(
  'ceremony.cpp',
  'folder.cpp',
  'html_page.cpp',
  'page.cpp',
  'pdf_page.cpp',
  'recovery.cpp',
  'sheet.cpp',
  'surroundings.cpp',
)

ceremony_flags = []
# Debian has no static libqrencode. A sheet's QR code only saves typing, so a static program does without if it must.
qrencode = static ? cpp.find_library('qrencode', static: true, required: false) : dependency('libqrencode')
if not qrencode.found()
  warning('There is no libqrencode.a, so printed shares will have no QR code.')
  ceremony_flags += '-DSPXSIGN_NO_QR_CODES'
endif

ceremony = declare_dependency(
  link_with: static_library('ceremony', ceremony_sources, cpp_args: ceremony_flags, dependencies: [repo, qrencode]),
  dependencies: [repo, qrencode])
