function __tenfoot
    set -l line (commandline --current-process --cut-at-cursor)
    set -l found (tenfoot completion fish --line="$line" 2>/dev/null | string match --regex '.+')
    if set -q found[1]
        printf '%s\n' $found
    else
        __fish_complete_path (commandline --current-token)
    end
end
complete --command tenfoot --no-files --arguments '(__tenfoot)'
