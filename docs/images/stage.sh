# What the scripts that take pictures share. They run from the repository's root, under retake.sh, which sets
# REPWRIGHT to the program, STAGE to a scratch folder, and DISPLAY to a screen of 1920 x 1080.

# open_editor THEME WIDTH HEIGHT DESIGN: opens a copy of a design, with fresh settings, in the screen's corner.
open_editor() {
	close_editor
	width=$2 height=$3
	settings=$STAGE/config/fyne/io.github.repwright.editor
	rm -rf "$STAGE/config" "$STAGE/game"
	mkdir -p "$settings" "$STAGE/game"
	printf '{"theme": "%s", "width": %s, "height": %s}' "$1" "$2" "$3" >"$settings/preferences.json"
	cp "$4" "$STAGE/game"
	HOME=$STAGE XDG_CONFIG_HOME=$STAGE/config FYNE_SCALE=1 "$REPWRIGHT" "$STAGE/game/${4##*/}" &
	editor=$!
	window=$(timeout 60 xdotool search --sync --onlyvisible --name ' - Repwright$')
	xdotool windowmove "$window" 0 0 windowfocus --sync "$window"
	rest 4
}

close_editor() {
	[ -n "${editor:-}" ] || return 0
	kill "$editor"
	wait "$editor" || true
	editor=
}
trap close_editor EXIT

# rest [SECONDS] lets the window catch up. PATIENCE=3 waits three times as long, for a slow machine.
rest() { sleep "$(awk "BEGIN { print ${1:-0.6} * ${PATIENCE:-1} }")"; }

press() {
	xdotool key "$@"
	rest
}

write() {
	xdotool type --delay 30 -- "$1"
	rest
}

point() {
	xdotool mousemove "$1" "$2"
	rest
}

click() {
	point "$1" "$2"
	xdotool click 1
	rest
}

# pick SHORTCUT TEXT takes the best match from a list, as in `pick ctrl+f Fighter.health` or `pick ctrl+p costs`.
pick() {
	press "$1"
	write "$2"
	press Return
}

# picture NAME [WIDTHxHEIGHT+X+Y] writes docs/images/NAME.png, of the whole window or a part of it.
picture() {
	point 1919 1079
	import -window root -crop "${2:-${width}x$height+0+0}" +repage -strip "docs/images/$1.png"
	echo "docs/images/$1.png"
}
