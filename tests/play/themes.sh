#!/bin/bash
# --theme, with names and with files. ffmpeg decodes the pictures.
# shellcheck disable=SC2016 # The dollars end rows of RLE.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

command -v ffmpeg >/dev/null || { echo "Skipped: ffmpeg is not installed" && exit 77; }

# pixels THEME: prints a pixel for each cell of a blinker that stands upright after one step.
pixels() {
    echo '3o!' | vivace render - -g 1 --view 0,-1,3,3 --scale 1 --theme "$1" -o a.png
    ffmpeg -v error -i a.png -f rawvideo -pix_fmt rgb24 - | od -An -tx1 -w3 -v | tr -d ' ' | xargs
}

test_the_released_names_keep_their_colours() {
    equals "$(pixels plain)" "000000 ffffff 000000 000000 ffffff 000000 000000 ffffff 000000"
    equals "$(pixels AGE)" "090b14 fff2c7 090b14 551f51 45b3f0 551f51 090b14 fff2c7 090b14"
}

# row TEXT OPTION...: prints the pixels of a pattern's picture.
row() {
    printf '%b' "$1" | vivace render - "${@:2}" -o a.png
    ffmpeg -v error -i a.png -f rawvideo -pix_fmt rgb24 - | od -An -tx1 -w3 -v | tr -d ' ' | xargs
}

test_each_state_has_its_colour() {
    local history='x = 6, y = 1, rule = LifeHistory\nABCDEF!\n'
    equals "$(row "$history" --view 0,0,7,1 --scale 1)" \
        "00ff00 000080 d8ffd8 ff0000 ffff00 606060 090b14"
    equals "$(row 'x = 2, y = 1, rule = /2/3\nAB!\n' --view 0,0,3,1 --scale 1 --theme plain)" \
        "ffffff a4a4a4 000000"
    local table='@RULE Still\n@TABLE\nn_states:256\nneighborhood:vonNeumann\nsymmetries:none\n'
    table+='@COLORS\n0 1 2 3\n1 16 32 48\n255 250 251 252\n'
    equals "$(row "x = 2, y = 1, rule = Still\nAyO!\n$table" --view 0,0,3,1 --scale 1)" \
        "102030 fafbfc 010203"
    # Zoomed out, a pixel has the mean of its cells.
    equals "$(row 'x = 4, y = 4, rule = LifeHistory\nAEAE$EAEA$AEAE$EAEA!\n' --view 1,1,2,2 \
        --size 1x1)" 7fff00
}

test_a_picture_takes_in_marks_and_has_them_in_hexagons_too() {
    contains "$(row 'x = 40, y = 2, rule = LifeHistory\n2A37.D$2A!\n' --scale 1)" ff0000
    contains "$(row 'x = 1, y = 1, rule = B2/S34HHistory\nD!\n' --scale 6)" ff0000
}

test_a_file_sets_the_colours_however_it_was_saved() {
    local wanted="102030 ff0000 102030 445566 0000ff 445566 102030 ff0000 102030"
    printf '%s\n' 'background = #102030' 'cells = #ff0000 #0000ff' 'trail-colour = #445566' >a.ini
    equals "$(pixels a.ini)" "$wanted"
    printf '%b\r\n' '\357\273\277[Theme]' '; mine' '  Background: "#102030" # night' \
        'cells =\0302\0240#F00,\0302\0240 00f ; two' 'trail-color=#456' >mine
    equals "$(pixels mine)" "$wanted"
    echo 'trail = 0' >>a.ini
    equals "$(pixels a.ini)" "${wanted//445566/102030}"
}

# refuses_theme WORDS TEXT
refuses_theme() {
    printf '%b' "$2" >a.ini
    refuses 1 "a.ini:$1" vivace render glider --theme a.ini -o a.png
}

test_mistakes_are_named_with_their_line() {
    refuses_theme "2: 'glo' is not background" 'cells = #fff\nglo = 1\n'
    refuses_theme "1: glow is from 0 to 1" 'glow = 0,5\n'
    refuses_theme "1: glow is from 0 to 1" 'glow = nan\n'
    refuses_theme "1: trail is a whole number" 'trail = 51\n'
    refuses_theme "1: camera is a colour" 'camera = #fff #000\n'
    refuses_theme "1: cells is 1 to 8" 'cells = #fff #12345\n'
    refuses_theme "1: cells is 1 to 8" 'cells = 111 222 333 444 555 666 777 888 999\n'
    refuses_theme "2: cells is under [show]" '[show]\ncells = #fff\n'
    refuses_theme "1: this is not plain text" '\377\376c\0e\0\n\0'
    refuses_theme " a theme needs a line" 'glow = 1\n'
    echo 'theme = a.ini' >show.ini
    echo 'glow = 2' >a.ini
    refuses 1 "show.ini:1: a.ini:1: glow" vivace show critters --config show.ini
    refuses 1 "gone.ini: No such file" vivace render glider --theme gone.ini -o a.png
    refuses 2 "age, plain, gold" vivace render glider --theme golf -o a.png
}

run_tests "$@"
