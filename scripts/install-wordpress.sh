#!/bin/sh
# Installs what the tests need to run a WordPress of their own, on Debian. It starts no server.
set -eu
. scripts/apt.sh

home=/opt/copydesk-wordpress
if [ -d "$home/usr/share/wordpress" ] && command -v php >/dev/null; then
    exit 0
fi

apt_install php-cli php-gd php-mbstring php-mysql php-xml mariadb-client-core mariadb-server-core

# Installing the wordpress package would bring in Apache and start it, so it is only unpacked.
packages=$(mktemp -d)
trap 'rm -rf "$packages"' EXIT
cd "$packages"
apt-get download -qq wordpress wordpress-theme-twentytwentythree libjs-underscore php-getid3
for package in *.deb; do
    $sudo dpkg-deb --extract "$package" "$home"
done
