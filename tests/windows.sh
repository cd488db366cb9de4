# The Windows zip under Wine: bash tests/windows.sh. Needs the Debian packages in .ci/packages.
root=$(realpath "$(dirname "$0")/..")
if [[ -z ${DESKTOP:-} ]]; then
    PROFILE=dev "$root/packaging/windows-zip" || exit
    BOXWRIGHT=$root/target/boxwright-windows.zip
fi
source "$root/tests/desktop.sh"
cd "$HOME"
unzip -q "$BOXWRIGHT"

# Wine 8 lacks the library from which Rust takes its random numbers.
x86_64-w64-mingw32-gcc -shared -x c -o boxwright/bcryptprimitives.dll - -ladvapi32 <<'EOF'
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return SystemFunction036(bytes, count); }
EOF
export WINEPREFIX=$HOME/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=;winemenubuilder.exe=d"
trap 'wineserver -k; kill $(jobs -p) 2>/dev/null || true' EXIT
wineboot --init

echo "The editor has an icon and no console, and the command has a console"
describe() { x86_64-w64-mingw32-objdump -p "boxwright/boxwright.$1"; }
[[ $(describe exe) == *"(Windows GUI)"* && $(describe com) == *"(Windows CUI)"* ]] || fail "wrong subsystems"
[[ $(describe exe) == *"Entry: ID: 0x00000e"* ]] || fail "there is no icon"

echo "Commands print, pipe and give their status"
printf '4 4\r\n....\r\n..*@\r\n....\r\n.X..\r\n' >map.txt
for program in boxwright/boxwright.{com,exe}; do
    [[ $(wine "$program" solve <map.txt) == 3 ]] || fail "$program does not solve"
    wine "$program" solve missing.ron 2>errors && status=0 || status=$?
    ((status == 1)) && grep -q missing.ron errors || fail "$program gives $status, and: $(cat errors)"
done
printf '%s\r\n' '@cd boxwright' '@type ..\map.txt | boxwright solve >..\answer' '@boxwright solv' '@exit %errorlevel%' >try.bat
wine cmd /c try.bat && status=0 || status=$?
[[ $status == 2 && $(cat answer) == 3 ]] || fail "cmd got $status and $(cat answer)"

solve() { wine boxwright/boxwright.com solve "$1"; }
has_recovery_file() { compgen -G "$WINEPREFIX/drive_c/users/*/AppData/Roaming/boxwright/data/recovery/*.ron"; }
BOXWRIGHT=wine

echo "Drawing the 11-move map, and saving it through the dialog"
start_app boxwright/boxwright.exe
draw_corner
keys ctrl+s
choose_file "Save levels" 'C:\drawn.ron'
await is_active "drawn.ron – Boxwright"
[[ $(solve 'C:\drawn.ron') == 11 ]] || fail "the saved level is not the one drawn"

echo "A kill loses no unsaved work"
await lacks has_recovery_file
keys 2 && cell 2 2 && cell 3 2
await has_window "*drawn.ron"
await has_recovery_file
sleep 1.5
wineserver -k
await lacks_window Boxwright
start_app boxwright/boxwright.exe
sleep 1
keys Return
await has_window "*drawn.ron"
keys ctrl+s
await lacks_window "*drawn.ron"
[[ $(solve 'C:\drawn.ron') == 7 ]] || fail "the edit was not recovered"
keys ctrl+q
wait "$APP"
lacks has_recovery_file || fail "a recovery file outlived its work"
echo "Passed"
