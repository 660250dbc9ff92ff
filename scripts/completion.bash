# Completion for Bash, and for Zsh after `autoload bashcompinit && bashcompinit`. It reads the
# choices from gpubench's own help, so it is never out of date.
# shellcheck shell=bash

_gpubench() {
  local program=${COMP_WORDS[0]} word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
  local choices
  if [[ $COMP_CWORD -eq 1 ]]; then
    choices=$("$program" --help | sed -n '/^Subcommands/I,/^$/s/^  \([a-z]\+\) .*/\1/p')
  elif [[ $word == -* ]]; then
    choices=$("$program" "${COMP_WORDS[1]}" --help | grep -oE '^ +(-.,)? *--[a-z-]+' | grep -oE -- '--.*')
  elif [[ $before == --suite ]]; then
    choices="all $("$program" list suites | awk 'NR > 1 { print $1 }')"
  elif [[ $before == --* ]]; then
    choices=$("$program" "${COMP_WORDS[1]}" --help | sed -n "s/^ *$before [^ ]*{\(.*\)}.*/\1/p" | tr , ' ')
  fi
  mapfile -t COMPREPLY < <(compgen -W "${choices:-}" -- "$word")
}

complete -o default -F _gpubench gpubench
