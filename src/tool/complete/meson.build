tool_sources += files('complete.cpp')

foreach shell, path : {
  'bash': 'bash-completion/completions/spxsign',
  'zsh': 'zsh/site-functions/_spxsign',
  'fish': 'fish/vendor_completions.d/spxsign.fish',
}
  install_data('spxsign.' + shell, rename: path, install_dir: get_option('datadir'))
endforeach
