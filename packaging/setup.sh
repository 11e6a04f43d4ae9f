# Shared by run, run-tests and .ci/run.

QT_PACKAGES="libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon-x11-0 libxcb-cursor0
libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-render-util0 libxcb-shape0 libxcb-xkb1 fonts-noto-core"

# Install those of these Debian packages that are missing or, without the rights, say how.
system_packages() {
    command -v apt-get >/dev/null || return 0
    missing=""
    for package in "$@"; do
        dpkg-query -W -f '${Status}\n' "$package" "${package}t64" 2>/dev/null | grep -q 'ok installed' ||
            missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    if [ "$(id -u)" = 0 ]; then
        as_root=""
    elif sudo -n true 2>/dev/null; then
        as_root="sudo"
    else
        echo "lexapp needs some system packages. Install them with this line, then run it again:" >&2
        echo "sudo apt-get install$missing" >&2
        exit 1
    fi
    echo "Installing$missing" >&2
    $as_root apt-get update -qq >&2 || true
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing >&2
}

# prepare CHECKOUT EXTRAS: make .venv there, with lexapp and those extras. Sets $venv.
prepare() {
    checkout=$(cd "$1" && pwd)
    venv="$checkout/.venv"
    system_packages $QT_PACKAGES
    if [ ! -x "$venv/bin/pip" ]; then
        python3 -c 'import ensurepip' 2>/dev/null || system_packages python3 python3-venv
        python3 -m venv "$venv"
    fi
    stamp="$venv/installed-$2"
    if ! cmp -s "$checkout/pyproject.toml" "$stamp"; then
        echo "Installing lexapp's Python libraries" >&2
        "$venv/bin/pip" install -q --disable-pip-version-check -e "$checkout[$2]" >&2
        cp "$checkout/pyproject.toml" "$stamp"
    fi
}
