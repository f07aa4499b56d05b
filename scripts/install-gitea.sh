#!/bin/sh
# Installs Gitea and Hugo, which the tests of publishing use, from conda-forge into .gitea-tools/.
set -eu

if [ -x .gitea-tools/bin/gitea ] || { command -v gitea && command -v hugo; } >/dev/null; then
    exit 0
fi

for conda in micromamba mamba conda; do
    if command -v "$conda" >/dev/null; then
        echo "Installing Gitea and Hugo from conda-forge into .gitea-tools/."
        exec "$conda" create --yes --quiet --prefix "$PWD/.gitea-tools" \
            --override-channels --channel conda-forge gitea hugo
    fi
done

if command -v brew >/dev/null; then
    echo "Installing Gitea and Hugo with Homebrew."
    exec brew install gitea hugo
fi

echo "Gitea and Hugo could not be installed. Install micromamba, then try again." >&2
exit 1
