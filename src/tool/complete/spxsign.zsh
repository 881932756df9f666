#compdef spxsign
# zsh completion for spxsign(1). The program supplies the words.
local line
local -a choices
for line in ${(f)"$(${~words[1]} complete -- "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)"}; do
  if [[ $line == :files ]]; then
    compset -P '--[^=]##='
    _files
    return
  fi
  choices+=("${${${line//\\/\\\\}//:/\\:}/$'\t'/:}")
done
choices=(${choices%:})
_describe spxsign choices -M 'm:{a-z}={A-Z}'
