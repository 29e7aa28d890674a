#!/bin/sh
# Usage: docs/images/retake.sh [PAGE...]
#
# Takes the manual's pictures again, by working the real window under Xvfb. PAGE.sh takes those of docs/PAGE.md.
set -eu
cd "$(dirname "$0")/../.."

STAGE=$(mktemp -d)
trap 'rm -rf "$STAGE"' EXIT
if [ -z "${REPWRIGHT:-}" ]; then
	REPWRIGHT=$STAGE/repwright
	go build -o "$REPWRIGHT" .
fi
export STAGE REPWRIGHT

[ $# -gt 0 ] || set -- editor views
for page; do
	xvfb-run -a -s '-screen 0 1920x1080x24' sh -eu "docs/images/$page.sh" "$REPWRIGHT"
done
