# Helpers for driving the real window. Source this from a bash script: it runs that script again
# inside a private desktop, with its own display, message bus and home folder.
#
# Needs the Debian packages in .ci/packages. BOXWRIGHT names the program.
set -euo pipefail

if [[ -z ${DESKTOP:-} ]]; then
    DESKTOP=$(mktemp -d)
    trap 'rm -rf "$DESKTOP" 2>/dev/null || true' EXIT
    mkdir -m 700 "$DESKTOP"/{home,run}
    export DESKTOP BOXWRIGHT=$(realpath "$BOXWRIGHT") HOME=$DESKTOP/home XDG_RUNTIME_DIR=$DESKTOP/run
    export XDG_CURRENT_DESKTOP=GNOME NO_AT_BRIDGE=1 GSETTINGS_BACKEND=memory GTK_A11Y=none
    export WINIT_X11_SCALE_FACTOR=${SCALE:-1}
    unset XDG_DATA_HOME XDG_CONFIG_HOME XDG_CACHE_HOME WAYLAND_DISPLAY
    xvfb-run -a -s "-screen 0 ${SCREEN:-1280x900}x24 -fbdir $DESKTOP" \
        dbus-run-session -- bash "$0" "$@" 2>"$DESKTOP/log" || { tail -n 30 "$DESKTOP/log" >&2; exit 1; }
    exit
fi

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Runs a command until it succeeds, for at most 30 seconds.
await() {
    local deadline=$((SECONDS + 30))
    until "$@" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || fail "timed out waiting for: $*; windows: $(wmctrl -l)"
        sleep 0.1
    done
}

has_window() { wmctrl -l | grep -qF -- "$1"; }
lacks() { ! "$@"; }
lacks_window() { lacks has_window "$1"; }
is_active() { xdotool getactivewindow getwindowname | grep -qF -- "$1"; }

start_app() {
    "$BOXWRIGHT" "$@" &
    APP=$!
    await is_active "– Boxwright"
    WINDOW=$(xdotool getactivewindow)
    # The title is set in the first frame, and keys are taken from the next.
    sleep 0.5
}

keys() { xdotool key --delay 80 "$@"; }
point() { xdotool mousemove --window "$WINDOW" "$1" "$2" sleep 0.1; }
click() { point "$1" "$2" && xdotool click "${3:-1}" sleep 0.1; }

# Types a path into the system's file dialog with this title.
choose_file() {
    await is_active "$1"
    sleep 0.7
    if [[ $1 == Open* ]]; then keys ctrl+l; else keys End shift+Home; fi
    xdotool type --delay 20 "$2"
    sleep 0.5
    keys Return
    await lacks_window "$1"
}

# The middle of a cell of a 6×6 board, alone in a window of the default size.
cell() { click $((202 + 84 * $2)) $((146 + 84 * $1)); }

# Draws the 11-move map in a new collection.
draw_corner() {
    keys ctrl+n
    sleep 0.5
    for key in 6 Tab 6 Return; do
        keys $key
        sleep 0.3
    done
    await has_window "Untitled"
    for wall in "0 3" "2 0" "2 2" "2 3" "3 2" "3 3" "3 5" "5 2"; do cell $wall; done
    keys 3 && cell 4 2
    keys 4 && cell 2 1
    keys 5 && cell 5 1
    await has_window "*Untitled"
}

openbox &
trap 'kill $(jobs -p) 2>/dev/null || true' EXIT
await wmctrl -m
