# Bash completion for fray.
# shellcheck shell=bash

_fray() {
  # shellcheck disable=SC2034 # _init_completion sets them all.
  local cur prev words cword offers=(--help --version)
  _init_completion || return
  if [[ $cur != -* ]]; then
    _filedir '@(json|log|html)'
    IFS=', ' read -ra offers < <(LC_ALL=C.UTF-8 LANGUAGE=en "$1-cli" --help 2>/dev/null |
      sed -n 's/.*samples: \(.*\)\.$/\1/p')
  fi
  mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "${offers[*]}" -- "$cur")
}

complete -F _fray fray
