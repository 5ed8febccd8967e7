# shellcheck shell=bash
# What the scripts share. Their messages go to stderr, which leaves stdout to the program.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build
# shellcheck disable=SC2034 # The scripts use it.
test_python=$build/test-tools/bin/python

# Installs whatever is missing from the named lists in scripts/packages.
install_packages() {
  local list package missing=() as_root=()
  if compgen -G "${CONDA_PREFIX:-/nonexistent}/conda-meta/libitk-devel-*" >/dev/null; then
    echo "Using the packages of the conda environment $CONDA_PREFIX." >&2
    return
  elif ! command -v apt-get >/dev/null; then
    echo "This system has no apt-get. Going on with what is installed: see $root/docs/installing.md." >&2
    return
  fi
  for list; do
    while read -r package; do
      if [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" != installed ]; then
        missing+=("$package")
      fi
    done <"$root/scripts/packages/$list.txt"
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  if [ "$(id -u)" -ne 0 ]; then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      echo "Or use conda, which needs no root: see $root/docs/installing.md." >&2
      return 1
    fi
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# install_from_conda FOLDER PACKAGE..., unless the folder is there.
install_from_conda() {
  local conda
  [ ! -d "$1/bin" ] || return 0
  if ! conda=$(command -v micromamba || command -v conda); then
    echo "This needs ${*:2}, from conda-forge. Install micromamba or conda." >&2
    return 1
  fi
  "$conda" create --yes --quiet --override-channels --channel conda-forge --prefix "$@" >&2
}

# install_python_tools NAME [PYTHON]. Puts what scripts/packages/NAME.txt pins in the virtual environment build/NAME.
install_python_tools() {
  local list=$root/scripts/packages/$1.txt python=${2:-python$(<"$root/.python-version")}
  if ! cmp -s "$list" "$build/$1/installed.txt"; then
    if ! command -v "$python" >/dev/null; then
      install_from_conda "$build/python-env" "python=${python#python}"
      python=$build/python-env/bin/python
    fi
    (cd "$root" && "$python" -m venv --clear "$build/$1")
    "$build/$1/bin/pip" install --quiet --requirement "$list" >&2
    cp "$list" "$build/$1/installed.txt"
  fi
}

# Installs the programs that the tests compare with.
prepare_tests() {
  install_packages build test
  install_python_tools test-tools
  install_python_tools slicer-core /usr/bin/python3 # It has no build for a Python after 3.13.
  # Debian has no driver for Firefox. Without one, the report is tested in Chromium alone.
  if ! command -v geckodriver >/dev/null && command -v micromamba >/dev/null; then
    install_from_conda "$build/geckodriver" geckodriver=0.37.1
  fi
}

# Wine keeps its files in the build folder, and needs a UTF-8 locale for accents in paths.
start_wine() {
  export WINEPREFIX=$build/package/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
  mkdir -p "$WINEPREFIX"
  wineserver --persistent=30 || true # Each program would otherwise wait for a new one. It may be running already.
  wineboot >/dev/null 2>&1
}

# configure FOLDER [CMAKE OPTIONS]. Prints nothing unless it fails.
configure() {
  local folder=$1 generator=()
  shift
  [ -f "$folder/CMakeCache.txt" ] || generator=(-G Ninja)
  mkdir -p "$folder"
  if ! cmake -S "$root" -B "$folder" "${generator[@]}" -DCMAKE_BUILD_TYPE=Release "$@" >"$folder/configure.log" 2>&1; then
    cat "$folder/configure.log" >&2
    return 1
  fi
}

# build_target TARGET. Runs started side by side take turns.
build_target() {
  flock "$build" cmake --build "$build" --parallel "$(nproc)" --target "$1" >&2
}

build_program() {
  install_packages build
  [ -f "$build/build.ninja" ] || configure "$build"
  build_target programs
}

# Debian's ITK headers refuse any compiler but the one that built them.
# adapt_itk_to_clang FOLDER lifts that. It sets $itk to their folder, and $itk_for_clang to the flags to give.
adapt_itk_to_clang() {
  itk=$(echo /usr/include/ITK-5.*)
  sed 's|^# *error Unsupported compiler|#include "compilers/ITK_COMPILER_INFO_GNU_CXX.h"|' \
    "$itk/itk_compiler_detection.h" >"$1/itk_for_clang.h"
  # shellcheck disable=SC2034 # The caller uses it.
  itk_for_clang=(-fgnuc-version=10.1 "-isystem$itk" "-include$1/itk_for_clang.h")
}
