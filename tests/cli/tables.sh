#!/bin/bash
# Finding the .rule file that a pattern or --rule names.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
export HOME=home XDG_DATA_HOME=data

# table FILE STATE: writes a table under which a lone cell of state 1 goes to that state.
table() {
    mkdir -p "$(dirname "$1")"
    printf '@RULE Aging\n@TABLE\nn_states:9\nneighborhood:vonNeumann\nsymmetries:none\n10000%s\n' "$2" >"$1"
}

# cell FILE RULE
cell() {
    mkdir -p "$(dirname "$1")"
    printf 'x = 1, y = 1, rule = %s\nA!\n' "$2" >"$1"
}

# becomes LETTER ARGUMENTS...
becomes() {
    prints $'\n'"$1!" vivace run "${@:2}" -g 1 -o -
}

test_the_nearest_table_wins() {
    cell in/cell.rle Aging
    refuses 1 "cell.rle:1: 'Aging' is an unknown name" vivace run in/cell.rle -g 1
    table home/.golly/Rules/Aging.rule 2
    becomes B in/cell.rle
    table 'one;folder/Aging.rule' 3
    table two/Aging.rule 4
    becomes C in/cell.rle --rules in --rules 'one;folder' --rules two
    table in/Aging.rule 5
    becomes E in/cell.rle --rules two
    table inline 6
    cat inline >>in/cell.rle
    becomes F in/cell.rle --rules two
}

test_the_rule_option_looks_in_the_same_places() {
    cell in/cell.rle Life
    table in/Aging.rule 2
    table Aging.rule 3
    table rules/Other.rule 4
    becomes B in/cell.rle --rule Aging
    becomes C 'o!' --rule Aging:T8,8
    becomes D in/cell.rle --rule Other --rules rules
    refuses 2 "name without .rule" vivace run glider -g 1 --rule rules/Other.rule
    refuses 1 "--rules takes a folder" vivace run glider -g 1 --rules rules/Other.rule
}

test_a_saved_pattern_opens_without_the_rule_file() {
    cell cell.rle Aging
    table rules/Aging.rule 2
    for ending in rle mc mc.gz; do
        exits 0 vivace convert cell.rle --rules rules -o "saved.$ending"
        becomes B "saved.$ending"
    done
    becomes B saved.rle --rule Aging:T8,8
}

test_a_known_name_gives_way_only_to_a_table_in_the_file() {
    local name
    for name in Maze Bugs; do
        cell cell.rle "$name"
        table "$name.rule" 2
        prints "population 0" vivace run cell.rle -g 1
        sed "s/Aging/$name/" "$name.rule" >>cell.rle
        becomes B cell.rle
    done
}

test_a_name_never_reaches_outside_the_folders() {
    table Aging.rule 2
    table in/sub/Aging.rule 2
    for name in ../Aging sub/Aging "$PWD/Aging" '..\Aging'; do
        cell in/cell.rle "$name"
        exits 1 vivace run in/cell.rle -g 1 --rules in
        exits 1 vivace run glider -g 1 --rules in --rule "$name"
    done
    table in/sub_Aging.rule 3
    becomes C 'o!' --rules in --rule sub/Aging
}

test_a_bad_rule_file_is_refused_with_its_name_and_line() {
    cell cell.rle Aging
    table Aging.rule 9
    refuses 1 "Aging.rule: line 6: there is no state 9" vivace convert cell.rle -o out.rle
    [ ! -e out.rle ] || fail "a file was written"
    printf '@RULE Aging\n@COLORS\n1 2 3 4\n' >Aging.rule
    refuses 1 "Aging.rule defines no rule" vivace convert cell.rle -o out.rle
    rm Aging.rule
    mkfifo Aging.rule
    refuses 1 "not an ordinary file" vivace convert cell.rle -o out.rle
}

test_rules_that_need_an_algorithm_of_their_own_are_refused_unless_a_table_is_found() {
    cell cell.rle JvN29
    refuses 1 "'JvN29' is one of Golly's JvN rules" vivace run cell.rle -g 1
    table JvN29.rule 2
    becomes B cell.rle
    cell cell.rle LifeInvestigator
    refuses 1 "is an Investigator rule" vivace run cell.rle -g 1
    table LifeInvestigator.rule 3
    becomes C cell.rle
}

run_tests "$@"
