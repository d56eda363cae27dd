# shellcheck shell=bash
# The part of ./dev that installs what packages.txt lists. It keeps to Bash 3.2, which is what macOS has.

packages_table=$(dirname "${BASH_SOURCE[0]}")/packages.txt

os_release() {
  sed -n "s/^$1=//p" "${FRAY_OS_RELEASE:-/etc/os-release}" 2>/dev/null | tr -d "\"'"
}

# This system's column of the table, or nothing if it has none. A derivative counts as what it is derived from.
find_system() {
  case $(uname -s) in
    Darwin) echo homebrew && return ;;
    MINGW* | MSYS* | CYGWIN*) echo msys2 && return ;;
  esac
  local version
  version=$(os_release VERSION_ID)
  # Debian's testing and unstable have no number.
  version=${version:-99}
  case "$(os_release ID) $(os_release ID_LIKE) " in
    'debian '*) [ "${version%%.*}" -lt 12 ] || echo debian ;;
    'ubuntu '*) [ "${version%%.*}" -lt 24 ] || echo ubuntu ;;
    *' ubuntu '*) echo ubuntu ;;
    *' debian '*) echo debian ;;
    'fedora '*) echo fedora ;;
    'arch '* | *' arch '*) echo arch ;;
  esac
}

system=$(find_system)

# packages_for SYSTEM PURPOSE...: their names, one on each line.
packages_for() {
  awk -v wanted="$1" -v purposes=" ${*:2} " '
    $1 == "#" && $2 == "for" { for (i = 3; i <= NF; i++) column[$i] = i - 1 }
    NF && index(purposes, " " $1 " ") {
      names = $column[wanted] == "=" ? $2 : $column[wanted]
      count = names == "-" ? 0 : split(names, name, ",")
      for (i = 1; i <= count; i++) if (!seen[name[i]]++) print name[i]
    }' "$packages_table"
}

stop() {
  echo "$*" >&2
  exit 1
}

as_root() {
  if [ "$(id -u)" = 0 ]; then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    stop "There is no sudo. As root, run: $*"
  fi
}

is_installed() {
  case $system in
    debian | ubuntu) dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed ;;
    fedora) rpm -q --quiet --whatprovides "$1" ;;
    arch | msys2) pacman -T "$1" >/dev/null ;;
    homebrew) [ -e "$homebrew/opt/$1" ] ;;
  esac
}

install_packages() {
  echo "Installing: $*" >&2
  case $system in
    debian | ubuntu)
      # One broken source fails the update, but the install may still work.
      (as_root apt-get update -q) || true
      as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends "$@"
      ;;
    fedora) as_root dnf install -y "$@" ;;
    # To refresh pacman's lists without upgrading everything can break a system, so that is left to its user.
    arch) as_root pacman -S --needed --noconfirm "$@" || stop "Run sudo pacman -Syu, and then try again." ;;
    msys2) pacman -S --needed --noconfirm "$@" || stop "Run pacman -Syu, and then try again." ;;
    homebrew) brew install "$@" ;;
  esac
}

# Homebrew's Python takes packages only into an environment of one's own, so they go in FOLDER.
# use_homebrew FOLDER PYTHON_PACKAGE...
use_homebrew() {
  local folder=$1 package
  shift
  # An upgrade of Python leaves the old environment without one.
  [ -x "$folder/bin/python3" ] || "$homebrew/bin/python3" -m venv --clear "$folder"
  for package; do
    "$folder/bin/python3" -c "import $package" 2>/dev/null || "$folder/bin/python3" -m pip install "$package"
  done
  export PATH=$folder/bin:$PATH
  # macOS has these two without their headers, so Homebrew keeps its own out of the way.
  export PKG_CONFIG_PATH=$homebrew/opt/icu4c/lib/pkgconfig:$homebrew/opt/libarchive/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
}

# need PURPOSE...: installs whatever is lacking of the packages for these.
need() {
  local package prefix='' missing='' for_pip=''
  case $system in
    '')
      echo "This needs what Debian 12 calls: $(packages_for debian "$@" | xargs)" >&2
      echo "Install your system's equivalents if a step below fails." >&2
      return
      ;;
    msys2)
      [ "${MSYSTEM:-}" = UCRT64 ] || stop "Open MSYS2 UCRT64 from the Start menu, and run this there."
      prefix=mingw-w64-ucrt-x86_64-
      ;;
    homebrew)
      command -v brew >/dev/null || stop "Install Homebrew from https://brew.sh, and then run this again."
      homebrew=$(brew --prefix)
      ;;
  esac
  for package in $(packages_for "$system" "$@"); do
    case $package in
      pip:*) for_pip+=" ${package#pip:}" ;;
      *) is_installed "$prefix$package" || missing+=" $prefix$package" ;;
    esac
  done
  # shellcheck disable=SC2086 # No name has a space.
  {
    [ -z "$missing" ] || install_packages $missing
    [ -z "$for_pip" ] || use_homebrew "${builds:?}/python" $for_pip
  }
}
