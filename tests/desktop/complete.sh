#!/bin/bash
# Usage: complete.sh SCRIPT LINE
# Prints what Tab would offer at the end of LINE.
# shellcheck disable=SC1090,SC1091
. /usr/share/bash-completion/bash_completion
. "$1"
# The real one works only while readline is asking.
compopt() { :; }
COMP_LINE=$2 COMP_POINT=${#2}
read -ra COMP_WORDS <<<"${2//=/ = }"
[[ $2 != *' ' ]] || COMP_WORDS+=('')
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
"_${COMP_WORDS[0]//-/_}" "${COMP_WORDS[0]}"
printf '%s\n' "${COMPREPLY[@]}"
