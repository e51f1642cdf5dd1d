# Sourced by the other scripts. `use_environment EXTRAS` sets up .venv if it needs it, and puts it on the PATH.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)

fail() {
  echo "conceito: $1" >&2
  exit 2
}

find_python() {
  for python in python3 python3.13 python3.12 python3.11; do
    if "$python" -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      return
    fi
  done
  fail 'Python 3.11 or newer is needed, with venv. Install it with `sudo apt install python3 python3-venv` or `brew install python`.'
}

# Java can save the classes that one build loads, and Spark then starts in half the time. It is only a saving,
# so a failure is left for the real command to explain.
archive_classes() {
  local scratch
  scratch=$(mktemp -d)
  # The pipe stays open until the JVM has finished writing.
  SPARK_SUBMIT_OPTS="-XX:ArchiveClassesAtExit=$scratch/classes" \
    "$1/bin/conceito" build "$root/examples/news" -o "$scratch/store" 2>&1 | cat > /dev/null &&
    mv "$scratch/classes" "$1/spark-classes.part" 2>/dev/null && mv -f "$1/spark-classes.part" "$1/spark-classes.jsa"
  rm -rf "$scratch"
}

use_environment() {
  local extras=$1 venv=$root/.venv python
  local stamp=$venv/installed-${extras:-base} wanted
  wanted="$root $(cat "$root/pyproject.toml" "$root/requirements.lock" | cksum)"
  if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
    echo "Setting up $venv. This takes a few minutes, once." >&2
    if [ ! -x "$venv/bin/pip" ]; then
      find_python
      "$python" -m venv "$venv"
    fi
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
      --constraint "$root/requirements.lock" --editable "$root${extras:+[$extras]}" >&2
    [ -f "$venv/spark-classes.jsa" ] || archive_classes "$venv" || true
    echo "$wanted" > "$stamp"
  fi
  PATH=$venv/bin:$PATH
}
