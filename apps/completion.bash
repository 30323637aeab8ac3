# shellcheck shell=bash
# Bash completion for libclml's tools. All that it offers is read from the tool's own --help.

# Usage: _clml_commands HELP
_clml_commands() {
    sed -nE '/^Commands:/,/^$/ s/^  ([a-z]+) .*/\1/p' <<<"$1"
}

# Usage: _clml_options HELP
_clml_options() {
    sed -nE '/^Options:/,/^$/ s/^  (-., )?(--[a-z0-9-]+).*/\2/p' <<<"$1"
}

# Usage: _clml_values OPTION_LINE
# The words of a placeholder such as "yes|no", or of a description such as "onnx, fann or c".
_clml_values() {
    local word='[a-z0-9+-]+'
    local alternatives="=($word(\\|$word)+) "
    local list="  (Only these [a-z]+: )?(($word, )*$word)(, or | (or|and) ($word))"
    if [[ $1 =~ $alternatives ]]; then
        echo "${BASH_REMATCH[1]//|/ }"
    elif [[ $1 =~ $list ]]; then
        echo "${BASH_REMATCH[2]//,/} ${BASH_REMATCH[6]}"
    fi
}

# Where this offers nothing, Bash offers file names.
_clml_complete() {
    local IFS=$' \t\n' tool=${1/#\~\//$HOME/} current=$2 previous=$3
    local help commands word line offers=''
    help=$("$tool" --help 2>/dev/null) || return
    commands=$(_clml_commands "$help")
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ $'\n'$commands$'\n' == *$'\n'"$word"$'\n'* ]]; then
            help=$("$tool" "$word" --help 2>/dev/null)
            commands=''
            break
        fi
    done

    # Bash makes three words of --format=tsv.
    if [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    if [[ $current == -* ]]; then
        offers=$(_clml_options "$help")
    elif [[ $previous =~ ^--?[a-z0-9-]+$ ]]; then
        line=$(grep -E -- "^  ((-., )?$previous|$previous, --[a-z0-9-]+)[= ]" <<<"$help")
        # One that is not listed may be an option, with a value, of a command that is yet to come.
        if [[ $line =~ --[a-z0-9-]+= ]]; then
            offers=$(_clml_values "$line")
        elif [[ $line ]]; then
            offers=$commands
        fi
    else
        offers=$commands
    fi
    mapfile -t COMPREPLY < <(compgen -W "$offers" -- "$current")
}

complete -o bashdefault -o default -F _clml_complete cascade clml facedetect imfilter lda mlp sift
