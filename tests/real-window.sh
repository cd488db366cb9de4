# The real window and the system's file dialogs: BOXWRIGHT=path/to/boxwright bash tests/real-window.sh
source "$(dirname "$0")/desktop.sh"
cd "$HOME"
settings=$HOME/.local/share/boxwright/app.ron
recovery=$HOME/.local/share/boxwright/recovery

clipboard_has() { xclip -o -selection clipboard | grep -qF -- "$1"; }
has_recovery_file() { compgen -G "$recovery/*.ron"; }
kill_app() {
    kill -9 "$APP"
    wait "$APP" || true
    await lacks_window "Boxwright"
}

echo "Drawing the 11-move map, and saving it through the dialog"
start_app
draw_corner
keys ctrl+s
choose_file "Save levels" "$HOME/drawn.ron"
await is_active "drawn.ron – Boxwright"
[[ $("$BOXWRIGHT" solve drawn.ron) == 11 ]] || fail "the saved level is not the one drawn: $(cat drawn.ron)"
grep -q rruuulllDDD drawn.ron || fail "the window did not store its solution"
keys ctrl+q
wait "$APP"

echo "A restart is on the last file, and a remembered place off the screen is ignored"
sed -i -E 's/outer_position_pixels:Some\(\(x:[-0-9.]+/outer_position_pixels:Some((x:9000.0/' "$settings"
grep -q 9000 "$settings" || fail "the settings hold no position: $(cat "$settings")"
start_app
await is_active "drawn.ron – Boxwright"
eval "$(xdotool getwindowgeometry --shell "$WINDOW" | grep ^X=)"
((X < 400)) || fail "the window is at $X"

echo "Opening it through the dialog"
keys ctrl+n Return
await has_window "Untitled"
keys ctrl+o
choose_file "Open levels" "$HOME/drawn.ron"
await is_active "drawn.ron – Boxwright"
keys ctrl+c
await clipboard_has '##$##  #'

echo "Closing with unsaved work asks first, and a kill loses none of it"
keys 2 && cell 2 2 && cell 3 2
await has_window "*drawn.ron"
wmctrl -c "Boxwright"
sleep 2
kill -0 "$APP" || fail "the window closed without asking"
kill_app
start_app
sleep 0.5
keys Return
await has_window "*drawn.ron"
keys ctrl+s
await lacks_window "*drawn.ron"
[[ $("$BOXWRIGHT" solve drawn.ron) == 7 ]] || fail "the edit was not recovered: $(cat drawn.ron)"
keys ctrl+q
wait "$APP"
! has_recovery_file || fail "a recovery file outlived its work"

echo "A kill in the middle of saving leaves a whole file, and the work"
mkdir large
for _ in {1..50000}; do printf '1 3\nX*@\n'; done | "$BOXWRIGHT" convert - large/pack.ron
start_app large/pack.ron
keys ctrl+d
await has_recovery_file
keys ctrl+s &
until compgen -G "large/.*.tmp" >/dev/null || grep -qm1 solution <(head -n 12 large/pack.ron); do :; done
kill_app
levels=$("$BOXWRIGHT" solve large/pack.ron | wc -l)
if ((levels == 50000)); then
    levels=$("$BOXWRIGHT" solve "$recovery"/*.ron | wc -l)
fi
((levels == 50001)) || fail "$levels levels are left"

echo "A level moves between tabs, and a kill loses neither tab"
rm -r "$recovery"
cp drawn.ron drafts.ron
start_app drafts.ron drawn.ron
await is_active "drafts.ron"
keys ctrl+x ctrl+Tab
await is_active "drawn.ron"
keys ctrl+v
has_two_recovery_files() { (($(compgen -G "$recovery/*.ron" | wc -l) == 2)); }
await has_two_recovery_files
kill_app
start_app
for _ in 1 2; do sleep 1 && keys Return; done
keys ctrl+q
for _ in 1 2; do sleep 1 && keys Return; done
wait "$APP"
[[ $("$BOXWRIGHT" solve drawn.ron | xargs) == "7 7" ]] || fail "the level did not arrive: $(cat drawn.ron)"
! grep -qF '$' <(grep -v '^//' drafts.ron) || fail "the level did not leave: $(cat drafts.ron)"

echo "A larger interface does not shrink the window from start to start"
sed -i 's/size:100/size:130/' "$settings"
grep -q size:130 "$settings" || fail "the settings hold no size: $(cat "$settings")"
for _ in 1 2 3; do
    start_app
    eval "$(xdotool getwindowgeometry --shell "$WINDOW" | grep ^WIDTH=)"
    ((WIDTH > 1100 && WIDTH < 1140)) || fail "the window is $WIDTH wide"
    keys ctrl+q
    wait "$APP"
done

echo "Damaged settings fall back to the defaults"
printf '{"settings": "(speed: -1", "window": "\0' >"$settings"
start_app
await has_window "Untitled"
keys ctrl+q
wait "$APP"
echo "Passed"
