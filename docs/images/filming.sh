#!/usr/bin/env bash
# Sourced by the scripts that film the real game. It starts a virtual screen with a new profile.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
third_party/install-packages game tests animation
./play --version

scratch=$(mktemp -d)
started=()
trap 'kill "${started[@]}" 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT
Xvfb -displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset >"$scratch/display" &
started+=($!)
until [[ -s $scratch/display ]]; do sleep 0.1; done
DISPLAY=:$(<"$scratch/display")
export DISPLAY XDG_CONFIG_HOME=$scratch XDG_DATA_HOME=$scratch SDL_AUDIODRIVER=dummy
# A shaking view would double a film's size, and the hints are for newcomers.
mkdir "$scratch/salvo"
echo '{"format": 1, "reduced_motion": true, "offers_lesson": false, "used_controls": 255}' >"$scratch/salvo/settings.json"

# film SCENE FRAMES_A_SECOND SECONDS OPENING ACTION: the last two are xdotool's commands, before and
# during the film, which goes in $scratch/SCENE.nut.
film() {
  build/bin/salvo "$1" >/dev/null &
  local game=$!
  started+=("$game")
  xdotool - <<<"search --sync --onlyvisible --name ^Salvo$ mousemove 20 300 $4" >/dev/null
  ffmpeg -nostdin -loglevel error -f x11grab -framerate "$2" -draw_mouse 0 -t "$3" -i "$DISPLAY" \
    -c:v rawvideo "$scratch/$1.nut" &
  local filming=$!
  xdotool - <<<"$5"
  wait "$filming"
  kill "$game"
  wait "$game" || true
}

# join FIRST_SCENE SECOND_SCENE FILTERS GIF
join() {
  ffmpeg -loglevel error -y -i "$scratch/$1.nut" -i "$scratch/$2.nut" -filter_complex \
    "concat,$3,scale=800:-1:flags=area,split[a][b];[a]palettegen=max_colors=192[p];[b][p]paletteuse=dither=bayer:bayer_scale=5:diff_mode=rectangle" \
    "$4"
}
