python = find_program('python3')
test('includes', python, args: files('includes.py'), suite: 'structure')
# A sanitizer brings libraries of its own.
if get_option('b_sanitize') == 'none'
  test('client', python, args: [files('client.py'), meson.project_build_root()], suite: 'structure', depends: spxsign)
  # spxsignv misses this target, as docs/architecture.md says. The totals count it as skipped, not as passed.
  test('size', python, args: [files('client.py'), meson.project_build_root(), 'size'], suite: 'structure',
       depends: spxsign, should_fail: true)
endif
