# Each layer may use only the ones before it.
#
# Each layer is cut into three libraries, so that the client's programs hold no more than they need:
#   LAYER_verifier_sources  go into every program, spxsignv too
#   LAYER_apt_sources       go into spxsign-apt and spxsign
#   LAYER_sources           go into spxsign alone
# If spxsignv or spxsign-apt does not link, it needs a file from a later list. Move just what it needs.
source_root = include_directories('.')
verifier_libraries = []
subdir('simd')
subdir('core')
subdir('repo')
subdir('tool')
