#!/bin/sh
# Installs Copydesk in a new environment outside the checkout, and uses it there.
# It installs a newly built wheel, or the requirement given, such as git+file://$PWD.
set -eu
project=$PWD
uv=$project/.venv/bin/uv
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

if [ $# = 0 ]; then
    "$uv" build --quiet --python .venv/bin/python --out-dir "$folder/dist"
    set -- "$folder"/dist/*.whl
fi
cd "$folder"
"$uv" venv --quiet --python "$project/.venv/bin/python" environment
# As constraints, the pins add nothing that the package does not ask for.
"$uv" pip install --quiet --python environment --constraint "$project/requirements.txt" "$1"
environment/bin/python -I "$project/scripts/use_installed.py"
