# shellcheck shell=bash
# bash completion for spxsign(1). The program supplies the words.
_spxsign() {
  local line=${COMP_LINE:0:COMP_POINT} words word
  read -ra words <<<"$line"
  [[ $line != *[[:space:]] ]] || words+=('')
  # readline replaces only what follows the last = or :, and passes that as $2.
  local kept=${words[-1]%"$2"}
  COMPREPLY=()
  while IFS=$'\t' read -r word _; do
    if [[ $word == :files ]]; then
      compopt -o default
    else
      printf -v word %q "${word:${#kept}}"
      COMPREPLY+=("$word")
    fi
  done < <("${1/#\~\//$HOME/}" complete -- "${words[@]:1}" 2>/dev/null)
}
complete -F _spxsign spxsign
