# Sourced by the install scripts.

can_use_apt() {
    command -v apt-get >/dev/null && { [ "$(id -u)" = 0 ] || command -v sudo >/dev/null; }
}

apt_install() {
    echo "Installing $* with apt-get."
    sudo=sudo
    if [ "$(id -u)" = 0 ]; then sudo=; fi
    # One broken package source fails the update, yet the install may still work.
    $sudo apt-get update -qq || true
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@"
}
