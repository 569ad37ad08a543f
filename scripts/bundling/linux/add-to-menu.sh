#!/bin/sh
# Puts Tilewright in the desktop's menu. Run it again if you move this folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/icons/hicolor/scalable/apps"
cp -f "$here/tilewright.svg" "$data/icons/hicolor/scalable/apps/"
# A menu entry quotes its command, and then doubles each backslash and per cent sign.
program=$(printf '%s' "$here/tilewright" | sed -e 's/["`$\\]/\\&/g' -e 's/[\\%]/&&/g')
{
    grep -v '^Exec=' "$here/tilewright.desktop"
    printf 'Exec="%s" %%F\n' "$program"
} > "$data/applications/tilewright.desktop"
echo "Tilewright is in the menu. To take it out, delete $data/applications/tilewright.desktop"
