# fish completion for spxsign(1). The program supplies the words.
function __spxsign_choices
    set -l words (commandline -opc)
    set -l partial (commandline -ct)
    $words[1] complete -- $words[2..] "$partial" 2>/dev/null
end

complete -c spxsign -f -a '(__spxsign_choices | string match -v :files)'
complete -c spxsign -F -n 'contains -- :files (__spxsign_choices)'
