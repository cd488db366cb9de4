# Remakes the manual's pictures from the real window. It also needs ImageMagick, and `npm ci --prefix tests/page`.
#   BOXWRIGHT=target/release/boxwright bash docs/pictures/remake.sh
pictures=$(realpath "$(dirname "$0")")
source "$pictures/../../tests/desktop.sh"
levels=$pictures/../../levels

# Starts the app afresh in a theme, with any other arguments.
launch() {
    if [[ -n ${APP:-} ]]; then
        kill -9 "$APP"
        await lacks_window Boxwright
    fi
    rm -rf "$HOME/.local/share/boxwright"
    mkdir -p "$HOME/.local/share/boxwright"
    echo "{\"settings\": \"(theme: $1)\"}" >"$HOME/.local/share/boxwright/app.ron"
    start_app "${@:2}"
    point 600 15
}

shot() {
    sleep 0.8
    import -window "$WINDOW" -strip "PNG24:$pictures/$1.png"
}

next_level() { for _ in $(seq "$1"); do keys Next; done; }

# The middle of a cell of the first example.
over() { point $((202 + 84 * $2)) $((146 + 84 * $1)); }

launch Light "$levels/several-boxes.ron"
next_level 9
sleep 1
shot window
keys F6 && sleep 2
shot grid
keys F6
keys ctrl+i
sleep 25
shot improve

launch Light "$levels/first-steps.ron"
next_level 7
keys c && sleep 0.5
shot forced

launch Light
keys l Home period period period period period period period period
shot search

launch Light "$levels/first-steps.ron"
next_level 5
keys 3 w
shot what-if

launch Light "$levels/one-box.ron"
next_level 4
keys d
shot dead-squares
keys d
click 308 482
point 600 15
shot why

launch Dark "$levels/first-steps.ron"
next_level 8
keys p Up Left Left Down c h
shot play

sed 's/title: "Around/unpublished: true, &/; s/title: "Three moves",/& notes: "Go round the box first.",/' \
    "$levels/classic.ron" >"$HOME/pack.ron"
"$BOXWRIGHT" convert "$HOME/pack.ron" "$levels/first-steps.ron" "$HOME/pack.ron" --private
launch Light "$HOME/pack.ron"
keys ctrl+shift+n ctrl+e && sleep 0.4 && click 308 107 && point 600 15
sleep 2
shot export

launch Light "$levels/first-steps.ron"
xclip -selection clipboard <"$pictures/attempts.sok" >/dev/null 2>&1
sleep 0.5 && keys ctrl+v && sleep 2
shot attempts
click 520 388 && keys 2 && click 334 450 && keys F7 && point 600 15
shot versions

for picture in 1:colours.png 2:spare-boxes.png 3:spare-targets.png 4:ice.gif 6:hole.gif 7:arrows.png 8:door.gif; do
    "$BOXWRIGHT" render "$levels/rules.ron" "$pictures/${picture#*:}" --level "${picture%:*}" --tile 28
done
launch Light "$levels/rules.ron"
next_level 11
keys k && sleep 2
shot rules
click 176 14 && click 190 162 && sleep 0.5 && click 460 425
choose_file "Save a skin" "$HOME/skin.png"
await test -s "$HOME/skin.png"
convert "$HOME/skin.png" -strip "$pictures/skin.png"

"$BOXWRIGHT" page "$levels/first-steps.ron" "$HOME/page.html"
for size in 900,640 360,640; do
    node "$pictures/../../tests/page/picture.js" "$HOME/page.html" $size "$HOME/page-$size.png"
done
convert "$HOME"/page-{900,360},640.png -bordercolor gray -border 1 +smush 16 -strip "PNG24:$pictures/page.png"

launch Light
mkdir "$DESKTOP/frames"
# xdotool counts the window's decorations twice, so the pointer is used to find its corner.
point 0 0 && eval "$(xdotool getmouselocation --shell | grep '^[XY]=')"
for frame in $(seq -w 400); do
    cp "$DESKTOP/Xvfb_screen0" "$DESKTOP/frames/$frame.xwd"
    sleep 0.09
done &
camera=$!
sleep 1
over 1 4 && sleep 0.5 && xdotool click 1 sleep 1.4
keys 2 w && over 3 3 && sleep 1.8
over 2 3 && sleep 0.6 && xdotool click 1 sleep 1.2
keys w 1 ctrl+i && point 600 15 && sleep 2
click 900 350 && point 600 15 && sleep 1
keys space && sleep 4
kill $camera
rm "$(ls "$DESKTOP"/frames/* | tail -n 1)"
mogrify -format png -crop "1120x740+$X+$Y" +repage "$DESKTOP"/frames/*.xwd
convert "$DESKTOP"/frames/{005,040,080}.png -append +dither -colors 200 "$DESKTOP/palette.png"
convert -limit memory 3GiB -limit map 3GiB -delay 10 "$DESKTOP"/frames/*.png -layers RemoveDups \
    +dither -remap "$DESKTOP/palette.png" -layers Optimize "$pictures/tour.gif"
