#!/bin/bash
# `vivace show` as it is typed, off screen, and `vivace convert --binarize`.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

DATA=$(realpath "$(dirname "$0")/../../data")
SHOW=(vivace show camera --offscreen --size 160x90)

# has_frames FILE COUNT
has_frames() {
    [ "$(ffprobe -v quiet -show_entries packet=size -of csv "$1" | grep -c packet)" -ge "$2" ]
}
has_ended() { ! grep -sq '^State:.[^Z]' "/proc/$1/status"; }

test_nothing_is_stored_unless_asked_for() {
    HOME=$PWD XDG_STATE_HOME=$PWD MESA_SHADER_CACHE_DISABLE=true "${SHOW[@]}" --source test --duration 0.2
    equals "$(ls -A)" ""
    prints '{"frames": ' "${SHOW[@]}" --source missing.mp4 --duration 0.2 --json
    contains "$err" "missing.mp4: No such file or directory; critters take over until there is a"
}

test_a_kill_leaves_a_video_that_plays_and_no_child() {
    ffmpeg -v error -f lavfi -i testsrc=s=64x48:d=1 in.mkv
    "${SHOW[@]}" --source in.mkv --record out.mp4 --snapshots kept --snapshot-minutes 0.005 &
    wait_until has_frames out.mp4 15
    wait_until compgen -G 'kept/vivace-00000001-*.png'
    read -ra children <<<"$(cat "/proc/$!/task/$!/children")"
    kill -9 $!
    equals "${#children[@]}" 2
    wait_until has_ended "${children[0]}"
    wait_until has_ended "${children[1]}"
    equals "$(ffmpeg -v quiet -i out.mp4 -frames 15 -f rawvideo -pix_fmt gray - | wc -c)" 216000
    contains "$(ffprobe kept/vivace-00000001-*.png 2>&1)" 160x90
}

test_a_recording_has_a_quota_unless_given_another() {
    truncate -s 20G a.mp4
    "${SHOW[@]}" --source test --record a.mp4 --duration 0.1 2>log
    contains "$(cat log)" "nothing is recorded: the quota is reached"
    equals "$(echo a*)" a.mp4
    "${SHOW[@]}" --source test --record a.mp4 --duration 0.1 --record-quota 21G 2>log
    has_frames a-2.mp4 1
}

test_the_limiter_is_on_unless_turned_off() {
    SHOW+=(--source strobe.mkv --binarize threshold:128 --background 0 --rate 30 --json --record a.mp4 --time-lapse 0.03)
    ffmpeg -v error -f lavfi -i 'color=s=32x18:d=2:r=15,format=gray,geq=255*mod(N\,2)' -c ffv1 strobe.mkv
    "${SHOW[@]}" >report &
    wait_until has_frames a.mp4 60
    kill $!
    exits 130 wait $!
    grep -q '"dimmed_frames": [1-9]' report
    prints '"dimmed_frames": 0,' "${SHOW[@]}" --duration 1 --no-flash-limit
}

test_a_file_holds_the_options_and_the_command_line_wins() {
    printf '%b\n' '\357\273\277[camera]\r' 'snapshots = "mine" # why\r' '[critters]' \
        'snapshots = wrong' '[show]' '  offscreen = yes' '  size: 50x50' 'snapshots = general' \
        'duration = 0.2' 'source = test' >a.ini
    printf 'json = no' >>a.ini
    equals "$(vivace show camera --config a.ini --size 40x30 && echo *)" "a.ini mine"
    contains "$(ffprobe mine/* 2>&1)" 40x30
    "${SHOW[@]}" --config "$DATA/show.ini" --source test --duration 0.1
    "${SHOW[@]}" --config "$DATA/../tests/show/released.ini" --duration 0.1
}

test_a_file_holds_a_long_rule() {
    local rule=MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAA+/A==
    printf '[show]\nrule = %s # a comment\n' "$rule" >a.ini
    "${SHOW[@]}" --config a.ini --source test --duration 0.1
}

test_a_file_names_a_table_and_its_folder() {
    mkdir tables
    printf '@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n' >tables/Still.rule
    printf 'rule = Still\nrules = tables\n' >a.ini
    "${SHOW[@]}" --config a.ini --source test --duration 0.1
}

# lit_pixels FILE CROP: how many are white in that part of the first frame.
lit_pixels() {
    ffmpeg -v error -i "$1" -frames 1 -vf "crop=$2,format=gray" -f rawvideo - | tr -dc '\310-\377' | wc -c
}

test_a_caption_is_in_what_is_kept_and_that_is_upright() {
    export ASAN_OPTIONS=detect_leaks=0 # Fontconfig keeps its caches.
    printf 'P5 1 1 255 \001' >dark.pgm
    SHOW=(vivace show camera --offscreen --size 640x360 --rotate 90 --source dark.pgm --theme plain)
    "${SHOW[@]}" --caption '<b>Жизнь & الحياة' --record a.mp4 --snapshots . --snapshot-minutes 0.005 2>log &
    wait_until has_frames a.mp4 15
    wait_until compgen -G 'vivace-00000001-*.png'
    kill $!
    exits 130 wait $!
    equals "$(grep -c font log)" 0
    for file in a.mp4 vivace-00000001-*.png; do
        contains "$(ffprobe "$file" 2>&1)" 360x640
        [ "$(lit_pixels "$file" 360:80:0:560)" -gt 800 ]
    done
    prints frames "${SHOW[@]}" --caption $'\xf4\x8f\xbf\xbd' --duration 0.1 --json
    contains "$err" "no font has some of the caption's characters"
}

# refuses_file WORDS TEXT
refuses_file() {
    printf '%b' "$2" >a.ini
    refuses 1 "a.ini:$1" "${SHOW[@]}" --config a.ini
}

test_mistakes_are_named_with_their_line() {
    refuses_file "3: 'sorce' is not" '# hello\nrate = 5\nsorce = x\n'
    refuses_file "3: --rate takes a number" '\n[critters]\nrate = fast\n'
    refuses_file "1: preview is yes, no" 'preview = maybe\n'
    refuses_file "2: rate is under [camra]" '[camra]\nrate = 5\n'
    refuses_file "2: a line is" 'rate = 5\npreview\nseed = 1\n'
    refuses_file "1: a line has at most" "source = $(printf %05000d 0)\n"
    refuses_file "1: lines must end" '[show]\rrate = 5\r'
    refuses 1 "none.ini: No such file" "${SHOW[@]}" --config none.ini
    refuses 2 "the shows are" vivace show
    refuses 2 "takes a number" "${SHOW[@]}" --feed replace:0
    refuses 2 "left, top, right and bottom" "${SHOW[@]}" --crop 10,10
    refuses 2 "at most 90%" "${SHOW[@]}" --crop 50,0,50,0
    refuses 2 "0, 90, 180 or 270" "${SHOW[@]}" --rotate 45
    refuses 2 "a whole number" "${SHOW[@]}" --critters 1.5
    refuses 2 "one or more of fish" "${SHOW[@]}" --critter-shapes fish,cat
    refuses 2 "at most 511 bytes" "${SHOW[@]}" --caption "$(printf %0512d 0)"
    refuses 2 ".mp4 or .mkv" "${SHOW[@]}" --record a.gif
    refuses 2 "needs --record" "${SHOW[@]}" --time-lapse 5
}

test_convert_makes_cells_of_a_photograph() {
    printf 'P5 3 2 255 \377\001\200\001\177\377' >a.pgm
    prints "obo\$2bo!" vivace convert a.pgm --binarize threshold:128
    prints B36/S23 vivace convert - --binarize sharpen --rule B36/S23 <a.pgm
    # The JPEG is white on the left, and its copy says to turn it clockwise.
    ffmpeg -v error -f lavfi -i color=white:8x16,pad=32:16 -frames 1 a.jpg
    prints "x = 8, y = 16" vivace convert a.jpg --binarize threshold
    printf '\377\330\377\341\0\42Exif\0\0MM\0*\0\0\0\10\0\1\1\22\0\3\0\0\0\1\0\6\0\0\0\0\0\0' >exif
    prints "x = 16, y = 8" vivace convert - --binarize threshold < <(cat exif && tail -c +3 a.jpg)
    refuses 2 "no motion" vivace convert a.pgm --binarize motion
    refuses 2 "0 to 255" vivace convert a.pgm --binarize sharpen:300
    refuses 1 "too large" vivace convert a.jpg --binarize sharpen --memory 1K
    refuses 1 "show.ini: is not a JPEG" vivace convert "$DATA/show.ini" --binarize sharpen
}

run_tests "$@"
