_tenfoot() {
    local found
    COMPREPLY=()
    while IFS= read -r found; do
        [[ -z $found ]] && continue
        printf -v found %q "$found"
        [[ ${COMP_WORDS[COMP_CWORD]} == [\"\']* ]] && found=${found//\\ / }
        COMPREPLY+=("$found")
    done < <("$1" completion bash --line="${COMP_LINE:0:COMP_POINT}" 2>/dev/null)
}
complete -o default -F _tenfoot tenfoot
