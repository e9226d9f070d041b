_tenfoot() {
    local -a found
    found=(${(f)"$(${words[1]} completion zsh --line="${words[1,CURRENT]}" 2>/dev/null)"})
    if (( $#found )); then compadd -U -- "${found[@]}"; else _files; fi
}
compdef _tenfoot tenfoot
