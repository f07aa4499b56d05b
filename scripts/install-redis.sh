#!/bin/sh
# Installs redis-server if there is none, from the first package manager that this machine has.
set -eu
. scripts/apt.sh

# An activated .venv then finds what only the Makefile has on its path.
link_into_venv() {
    ln -sf ../../.tools/bin/redis-server ../../.tools/bin/redis-cli .venv/bin/
}

if [ -x .tools/bin/redis-server ]; then
    link_into_venv
    exit 0
fi
if command -v redis-server >/dev/null || command -v valkey-server >/dev/null; then
    exit 0
fi
echo "Copydesk needs redis-server, which is not installed."

if can_use_apt && apt_install redis-server; then
    exit 0
fi

if command -v brew >/dev/null; then
    echo "Installing redis with Homebrew."
    exec brew install redis
fi

for conda in micromamba mamba conda; do
    if command -v "$conda" >/dev/null; then
        echo "Installing redis-server from conda-forge into .tools/."
        "$conda" create --yes --quiet --prefix "$PWD/.tools" \
            --override-channels --channel conda-forge redis-server
        link_into_venv
        exit 0
    fi
done

echo "It could not be installed with apt-get, Homebrew or conda." >&2
echo "Install redis-server or valkey-server with your system's package manager, then try again." >&2
exit 1
