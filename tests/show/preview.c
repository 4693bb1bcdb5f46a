/* The preview: adjusting a show while it runs, and saving that to its file. */
#include "show/driver.h"

#include "cli/ini_file.h"
#include "cli/show.h"
#include "scene/show/settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static driver open_preview(bool has_camera, const char *path) {
    show_options options = usual_options(has_camera);
    options.previews = true;
    options.settings_path = path;
    options.save = cli_save_config;
    return start_show(options, 160, 90);
}

static void adjust(driver *run, const char *label, int steps) {
    select_row(run, label);
    for (int i = 0; i < abs(steps); i++) {
        assert_true(show_press(run->scene, steps > 0 ? KEY_RIGHT : KEY_LEFT));
    }
    run_frames(run, 1, NULL);
}

static void expect_saving(const driver *run, const char *message) {
    static overlay layer = {.metrics = {1, 1, 0}};
    layer.count = 0;
    assert_true(show_press(run->scene, 's'));
    show_panel(run->scene, &layer);
    assert_string_equal(layer.items[layer.count - 2].text, message);
}

TEST(changes_hold_from_the_next_frame) {
    driver run = open_preview(true, NULL);
    adjust(&run, "zoom", 5);
    expect_row(&run, "zoom", "1.5");
    assert_true(run.frame->is_photo);
    adjust(&run, "crop left", 60);
    adjust(&run, "crop right", 60);
    expect_row(&run, "crop right", "30%");
    adjust(&run, "theme", 2);
    assert_false(run.frame->is_photo);
    assert_string_equal(run.frame->colours.name, theme_name(2));
    adjust(&run, "rotate", -1);
    assert_int_equal(run.frame->turns, 3);
    assert_int_equal(run.frame->columns, 90);
    assert_int_equal(run.frame->rows, 160);
    show_resize(run.scene, 200, 180);
    run_frames(&run, 1, NULL);
    assert_int_equal(run.frame->rows, 200);
    expect_row(&run, "zoom", "1.5");
    assert_int_equal(show_strokes(run.scene)->count, 0);
    adjust(&run, "critters", 1);
    size_t few = show_strokes(run.scene)->count;
    adjust(&run, "critters", 40);
    assert_true(few > 0 && show_strokes(run.scene)->count > 5 * few);
    show_free(run.scene);
}

TEST(a_caption_is_typed_in_any_script) {
    title titles[SHOW_TITLES];
    driver run = open_preview(false, NULL);
    select_row(&run, "caption");
    show_press(run.scene, KEY_ENTER);
    show_type(run.scene, "Жизнь\n生命");
    show_press(run.scene, KEY_BACKSPACE);
    show_press(run.scene, KEY_ENTER);
    show_press(run.scene, KEY_ENTER);
    show_type(run.scene, "undone");
    show_press(run.scene, KEY_ESCAPE);
    assert_false(show_is_typing(run.scene));
    show_titles(run.scene, titles);
    assert_string_equal(titles[0].text, "Жизнь 生");
    show_free(run.scene);
}

SHOW_TEST(quitting_asks_once_about_unsaved_changes) {
    driver run = open_preview(true, "a.ini");
    assert_true(show_may_quit(run.scene));
    adjust(&run, "level", 1);
    assert_ok(show_act(run.scene, SHOW_TOGGLE_PREVIEW, &test_error));
    assert_false(show_may_quit(run.scene));
    assert_true(show_settings(run.scene)->previews && show_may_quit(run.scene));
    adjust(&run, "zoom", 1);
    assert_false(show_may_quit(run.scene));
    expect_saving(&run, "Saved for --config a.ini");
    assert_true(show_may_quit(run.scene));
    assert_ok(show_act(run.scene, SHOW_AUTOMATIC_LEVEL, &test_error));
    assert_false(show_may_quit(run.scene));
    expect_saving(&run, "Saved for --config a.ini");
    assert_ok(show_act(run.scene, SHOW_TOGGLE_PREVIEW, &test_error));
    assert_ok(show_act(run.scene, SHOW_NEXT_METHOD, &test_error)); /* as a visitor may */
    assert_true(show_may_quit(run.scene));
    show_free(run.scene);
}

SHOW_TEST(saving_changes_only_the_values) {
    struct stat facts;
    put_file("real.ini",
             "\xef\xbb\xbfrate = 15.0\r\n# mine\r\n[show]\r\n  Theme: 'age'  ; why\r\nzoom = 3\r\n"
             "[critters]\r\ntheme = ice\r\n[camera]\r\nsource = test\r\nzoom = 2 # near");
    assert_int_equal(chmod("real.ini", 0640) | symlink("real.ini", "a.ini"), 0);
    driver run = open_preview(true, "a.ini");
    adjust(&run, "theme", 1);
    adjust(&run, "invert", 1);
    for (int times = 0; times < 2; times++) {
        expect_saving(&run, "Saved for --config a.ini");
        assert_string_equal(
            file_text("real.ini"),
            "\xef\xbb\xbfrate = 15.0\r\n# mine\r\n[show]\r\n  Theme: plain  ; why\r\nzoom = 3\r\n"
            "[critters]\r\ntheme = ice\r\n[camera]\r\nsource = test\r\nzoom = 1 # near\r\ninvert = "
            "yes\r\n");
    }
    assert_int_equal(stat("real.ini", &facts), 0);
    assert_int_equal(facts.st_mode & 0777, 0640);
    show_free(run.scene);
}

SHOW_TEST(a_file_that_cannot_be_saved_or_was_not_named_is_left_alone) {
    put_file("show.ini", "half a line");
    driver run = open_preview(false, "show.ini");
    adjust(&run, "rate", 1);
    expect_saving(&run, "Not saved: show.ini has a mistake; mend it, and save again");
    put_file("show.ini", "rate = 5\n");
    assert_int_equal(chmod("show.ini", 0444), 0);
    expect_saving(&run, "Not saved: show.ini: cannot be written: it is read-only");
    assert_int_equal(chmod("show.ini", 0644), 0);
    show_free(run.scene);

    run = open_preview(false, NULL);
    for (int times = 0; times < 2; times++) {
        adjust(&run, "rate", 1);
        expect_saving(&run, "Saved for --config show-2.ini");
    }
    assert_string_equal(file_names("."), "show-2.ini show.ini ");
    assert_string_equal(file_text("show.ini"), "rate = 5\n");
    assert_string_equal(file_text("show-2.ini"), "[critters]\nrate = 17\n");
    show_free(run.scene);
}

static int take(void *options, const char *section, const char *key, const char *value) {
    const setting *row = setting_named(key);
    assert_non_null(cli_show_option(key));
    assert_ok(row->kind->read(row, value, options, &test_error));
    return EXIT_DONE;
}

SHOW_TEST(a_hashtag_in_a_caption_is_no_comment) {
    show_options read = show_default_options(true);
    put_file("a.ini", "caption = Room #5, #жизнь # why\nzoom = 2 #why\n");
    assert_int_equal(cli_read_ini("a.ini", false, take, &read), EXIT_DONE);
    assert_string_equal(read.caption, "Room #5, #жизнь");
    put_file("a.ini", "caption = 'Hello' #why\n");
    assert_int_equal(cli_read_ini("a.ini", false, take, &read), EXIT_DONE);
    assert_string_equal(read.caption, "Hello");
}

SHOW_TEST(whatever_is_saved_reads_back) {
    static const char *const captions[] = {
        "", "#1 ; it's", "say \"hi\" # now", " a ", "\"a\"", "; = [b]", "الحياة"};
    viv_random random = {.seed = 1};
    driver run = open_preview(true, "a.ini");
    show_options *shown = show_settings(run.scene);
    for (size_t round = 0; round < 3 * COUNT_OF(captions); round++) {
        for (const setting *row = SHOW_SETTINGS; row->key != NULL; row++) {
            int steps = (int)viv_random_between(&random, -2, 3);
            adjust(&run, row->label, strcmp(row->key, "rotate") == 0 ? 2 * steps : steps);
        }
        snprintf(shown->caption, TITLE_TEXT_SIZE, "%*s", round == 1 ? TITLE_TEXT_SIZE - 1 : 0,
                 captions[round % COUNT_OF(captions)]);
        expect_saving(&run, "Saved for --config a.ini");
        show_options read = show_default_options(true);
        assert_int_equal(cli_read_ini("a.ini", false, take, &read), EXIT_DONE);
        for (const setting *row = SHOW_SETTINGS; row->key != NULL; row++) {
            setting_text texts[2];
            row->kind->write((setting_value){row, shown, 0}, texts[0]);
            row->kind->write((setting_value){row, &read, 0}, texts[1]);
            assert_string_equal(texts[0], texts[1]);
        }
    }
    show_free(run.scene);
}
