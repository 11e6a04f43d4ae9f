#!/bin/sh
# Give this folder's lexapp a menu entry and the .lexproject files, for this user.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/mime/packages" "$data/icons/hicolor/scalable/apps"
cp "$here/icon.svg" "$data/icons/hicolor/scalable/apps/lexapp.svg"
cat > "$data/applications/lexapp.desktop" <<END
[Desktop Entry]
Type=Application
Name=lexapp
Comment=Write a dictionary with the corpus beside you
Exec="$here/lexapp" %f
Icon=lexapp
Categories=Office;Dictionary;
MimeType=application/x-lexproject;
END
cat > "$data/mime/packages/lexapp.xml" <<END
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-lexproject">
    <comment>lexapp project</comment>
    <icon name="lexapp"/>
    <glob pattern="*.lexproject"/>
  </mime-type>
</mime-info>
END
if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications"; fi
echo "lexapp is in the menu. Keep this folder where it is."
