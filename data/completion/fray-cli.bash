# Bash completion for fray-cli. Commands, options and arguments are read from --help, so there is no list to keep.
# shellcheck shell=bash

_fray_cli_says() {
  LC_ALL=C.UTF-8 LANGUAGE=en "$program" "$@" 2>&1 </dev/null
}

# Offers those of the words on standard input that fit. They come from a pack, so the shell never expands them.
_fray_cli_offer() {
  local word
  for word in $(tr -cs '[:alnum:]_.-' ' '); do
    [[ $word != "$cur"* ]] || COMPREPLY+=("$word")
  done
}

# _fray_cli_value KIND: offers values for what --help calls KIND.
_fray_cli_value() {
  case $1 in
    *PACK* | SAMPLE)
      if [[ $1 == SAMPLE ]]; then _fray_cli_offer <<<empty; else _filedir json; fi
      _fray_cli_offer < <(_fray_cli_says --help | sed -n 's/.*samples: \(.*\)\.$/\1/p')
      ;;
    *REPLAY*) _filedir '@(json|log|html)' ;;
    *FILE*) _filedir ;;
    # Asked for one that is not there, fray-cli lists those that are.
    ENCOUNTER) _fray_cli_offer < <(_fray_cli_says run "$pack" '?' | sed -n 's/.*the pack has: //p') ;;
    TABLE) _fray_cli_offer < <(_fray_cli_says export "$pack" '?' -o - | sed -n 's/.*no table .* (\(.*\))$/\1/p') ;;
    *RECIPE*) _fray_cli_offer < <(_fray_cli_says recipe "$pack" '?' | sed -n 's/.*the pack has: //p') ;;
    *\|*) _fray_cli_offer <<<"$1" ;;
  esac
}

# _fray_cli_takes OPTION: prints what --help calls its value, if it has one.
_fray_cli_takes() {
  [[ $1 =~ ^-[a-z-]+$ ]] || return
  sed -En "s/^  (-., )?$1=([^ ]*) .*/\\2/p; s/^  $1, [a-z-]*=([^ ]*) .*/\\1/p" <<<"$help"
}

_fray_cli() {
  local cur prev words cword split program=$1 help kind pack i usage arguments=()
  _init_completion -s || return
  program=${program/#\~\//$HOME/}
  if ((cword == 1)); then
    _fray_cli_offer < <(_fray_cli_says --help | sed -n 's/^  \([a-z][a-z-]*\).*/\1/p'; echo --help --version)
    return
  fi
  help=$(_fray_cli_says "${words[1]}" --help) || return
  kind=$(_fray_cli_takes "$prev")
  if [[ $kind || $split == true ]]; then
    _fray_cli_value "$kind"
  elif [[ $cur == -* ]]; then
    _fray_cli_offer < <(sed -En 's/^  (-., )?(--[a-z-]*).*/\2/p' <<<"$help")
  else
    for ((i = 2; i < cword; i++)); do
      [[ ${words[i]} == -* || $(_fray_cli_takes "${words[i - 1]}") ]] || arguments+=("${words[i]}")
    done
    # As typed: perhaps with a tilde, quotes or backslashes.
    pack=${arguments[0]:-}
    pack=${pack/#\~\//$HOME/}
    pack=${pack//[\\\"\']/}
    read -ra usage < <(sed -En 's/ \[?--.*//; s/^  fray-cli [a-z-]* \[OPTION[^]]*\]//p' <<<"$help")
    kind=${usage[${#arguments[@]}]:-}
    [[ $kind || ${usage[*]} != *FILE… ]] || kind=FILE
    [[ " ${words[*]}" != *" --tests"* ]] || kind=PACK
    _fray_cli_value "$kind"
  fi
}

complete -F _fray_cli fray-cli
