#!/bin/sh
# Makes .venv and installs the pinned packages and Copydesk into it.
set -eu
. scripts/apt.sh

find_python() {
    for name in ${PYTHON:-python3 python3.14 python3.13 python3.12 python3.11 python}; do
        if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$name"
            return
        fi
    done
    found=$("${PYTHON:-python3}" --version 2>/dev/null || echo none)
    echo "Copydesk needs Python 3.11 or newer (found: $found)." >&2
    echo "Install one, or name it: make try PYTHON=/path/to/python3.11" >&2
    return 1
}

if [ ! -x .venv/bin/uv ]; then
    python=$(find_python)
    # Debian and Ubuntu ship Python without the part that puts pip in a venv.
    if ! "$python" -c 'import ensurepip' 2>/dev/null && can_use_apt; then
        apt_install "$("$python" -c 'import sys; print("python3.%d-venv" % sys.version_info[1])')"
    fi
    echo "Setting up .venv."
    "$python" -m venv .venv
    .venv/bin/python -m pip install --quiet --disable-pip-version-check uv==0.14.0
fi

echo "Installing the packages in requirements.txt."
.venv/bin/uv pip install --quiet --compile-bytecode --python .venv/bin/python \
    --requirement requirements.txt --editable .
