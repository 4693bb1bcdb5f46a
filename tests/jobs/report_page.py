"""The page that `-o report.html` writes, in Chromium. test-page runs this."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from browser import Browser, wait_for
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

MARKUP = "</script><!--<script><img src=x onerror=alert(1)>&amp;\"'é"

FILTERS = [
    "Glider_SW  -blinker",
    "score>50 debris<=4",
    "speed>.2 speed<3e-1",
    "period=240",
    "period>=157 phase=0",
    "gives -loaf",
    "debris<1e6 -sw",
    "score>=-1e2",
    "debris>5",
    "follower<1e9",
    "-chaotic -",
    "-6)",
    "reagent>1",
    "score>1.2.3",
    "é CENTIPEDE",
]

# The first picture, as rows of its live cells.
PICTURE = """
const canvas = document.querySelector("canvas");
const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
const cells = [];
for (let i = 0; i < data.length / 4; i++) {
    if (data[4 * i]) { cells.push([i % canvas.width, Math.floor(i / canvas.width)]); }
}
return cells;
"""

GREEN_CELLS = """
const canvas = document.querySelector("canvas");
const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
const isGreen = (green, i) => i % 4 === 1 && green > Math.max(data[i - 1], data[i + 1]) + 50;
return data.filter(isGreen).length;
"""

# Lets a test draw the frames one by one.
STEP_BY_HAND = """
let next, time = 0;
window.requestAnimationFrame = (callback) => { next = callback; };
window.step = (frames) => { while (frames-- > 0) { next(time += 1000); } };
"""


class ReportPage(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.browser = cls.enterClassContext(Browser(1280, 900))
        cls.driver = cls.browser.driver
        (cls.folder / "active.rle").write_text(
            f"#N {MARKUP}\n#C {MARKUP}\nx = 3, y = 4\no$obo$3o$2bo!\n"
        )
        (cls.folder / "ash.rle").write_text(f"#N {MARKUP}\nx = 2, y = 2\n2o$2o!\n")
        cls.vivace("search crawlers active.rle --reagents ash.rle --phases 1 --db h.db")
        cls.vivace("search report h.db --top 15 -o hunt.html")

    @classmethod
    def vivace(cls, line, *words):
        command = [os.environ["VIVACE"], *line.split(), *words, "--quiet"]
        return subprocess.check_output(command, cwd=cls.folder, text=True)

    def open(self, name):
        self.driver.get((self.folder / name).as_uri())

    def tearDown(self):
        self.assertEqual(self.browser.console_errors(), [])

    def column(self, name):
        return self.driver.execute_script(
            """const at = [...document.querySelectorAll("th")]
                   .findIndex((header) => header.textContent === arguments[0]);
               return [...document.querySelectorAll("tbody tr:not([hidden])")]
                   .map((row) => row.cells[at].textContent);""",
            name,
        )

    def click(self, text):
        self.driver.find_element(By.XPATH, f"//button[text()='{text}']").click()

    def filter(self, words):
        box = self.driver.find_element(By.ID, "filter")
        box.send_keys(Keys.CONTROL, "a")
        box.send_keys(words)

    def test_users_text_stays_text(self):
        self.open("hunt.html")
        self.assertEqual(self.driver.title, f"Crawlers of {MARKUP}")
        self.assertIn(MARKUP, self.driver.find_element(By.ID, "notes").text)
        self.assertTrue(all(text.startswith(MARKUP) for text in self.column("Reagent")))
        self.assertEqual(self.driver.find_elements(By.TAG_NAME, "img"), [])
        self.assertEqual(
            self.driver.execute_script("return performance.getEntriesByType('resource')"), []
        )

    def test_catalysts_are_marked(self):
        self.vivace("search catalysts herschel --catalysts ash.rle --count 1 --gens 60 -o c.html")
        self.open("c.html")
        self.assertTrue(all(text.startswith(MARKUP) for text in self.column("Catalysts")))
        self.driver.find_element(By.ID, "moving").click()
        wait_for(lambda: self.driver.execute_script(GREEN_CELLS) > 0, "a green cell")
        self.assertLessEqual(self.driver.execute_script(GREEN_CELLS), 4)

    def test_columns_sort(self):
        self.open("hunt.html")
        scores = [int(text) for text in self.column("Score")]
        self.assertEqual(len(scores), 15)
        self.click("Score")
        self.assertEqual([int(text) for text in self.column("Score")], sorted(scores))
        self.click("Score")
        self.assertEqual([int(text) for text in self.column("Score")], sorted(scores)[::-1])
        self.assertGreater(len(set(scores)), 5)

    def test_filters(self):
        self.open("hunt.html")
        debris = self.column("Debris")
        self.filter("31c/240")
        self.assertEqual(set(self.column("Speed")), {"31c/240 orthogonal"})
        self.filter("Glider_SW -blinker")
        wanted = [text for text in debris if "glider_SW" in text and "blinker" not in text]
        self.assertEqual(self.column("Debris"), wanted)
        self.assertTrue(0 < len(wanted) < len(debris))
        self.filter("row>2 row<5")
        self.assertEqual(self.column("Row"), ["3", "4"])
        self.assertEqual(self.driver.find_element(By.ID, "shown").text, "2 of 15 rows")

    def printed_rows(self, store, *options):
        table = self.vivace(f"search report {store} --top 300", *options)
        return re.findall(r"^ *(\d+)  ", table.split("The track of")[0], re.MULTILINE)

    def test_the_printed_table_sorts_as_the_page_does(self):
        self.vivace("search soups --soups 300 --db c.db")
        for store in "h.db", "c.db":
            self.vivace(f"search report {store} -o all.html")
            self.open("all.html")
            names = [name.text for name in self.driver.find_elements(By.CSS_SELECTOR, "th button")]
            self.assertGreater(len(names), 5)
            for name in names[1:]:
                for sign in "", "-":
                    with self.subTest(store=store, sort=sign + name):
                        self.click(name)
                        printed = self.printed_rows(store, "--sort", sign + name.lower())
                        self.assertEqual(printed, self.column("Row"))
                        self.click("Row")
                        if sign == "":
                            self.click(name)

    def test_the_printed_table_filters_as_the_page_does(self):
        self.vivace("search report h.db -o all.html")
        self.open("all.html")
        seen = set()
        for words in FILTERS:
            with self.subTest(words):
                self.filter(words)
                self.assertEqual(self.printed_rows("h.db", "--filter", words), self.column("Row"))
                seen.add(tuple(self.column("Row")))
        self.assertGreater(len(seen), len(FILTERS) // 2)

    def test_a_page_opens_sorted_and_filtered(self):
        options = "--sort", "-period", "--filter", f"glider {MARKUP.split()[0]}"
        self.vivace("search report h.db -o some.html", *options)
        self.open("some.html")
        self.assertEqual(self.printed_rows("h.db", *options), self.column("Row"))
        self.assertGreater(len(self.column("Row")), 3)

    def test_the_button_copies_the_track(self):
        self.open("hunt.html")
        self.click("Copy RLE")
        self.driver.execute_script("document.body.append(document.createElement('textarea'))")
        box = self.driver.find_element(By.TAG_NAME, "textarea")
        box.send_keys(Keys.CONTROL, "v")
        track = self.vivace("search report h.db --track 1 --marks all")
        self.assertEqual(box.get_property("value"), track)

    def test_pictures_move(self):
        self.open("hunt.html")
        first = wait_for(lambda: self.driver.execute_script(PICTURE), "a picture")
        wait_for(lambda: self.driver.execute_script(PICTURE) != first, "another frame")

    def test_a_frame_is_what_the_track_becomes(self):
        self.vivace("search report h.db --speed 31c/240 --top 1 -o one.html")
        track = self.vivace("search report h.db --speed 31c/240 --track 1")
        (self.folder / "track.rle").write_text(track)
        script = self.browser.command("Page.addScriptToEvaluateOnNewDocument", source=STEP_BY_HAND)
        self.open("one.html")
        self.browser.command("Page.removeScriptToEvaluateOnNewDocument", **script)
        wait_for(lambda: self.driver.execute_script(PICTURE), "a picture")
        # Once round the loop, which starts after three cycles, and then 200 generations more.
        self.driver.execute_script("step(440)")
        left, top = 3 * 31 + 31 * 200 // 240 - 60, -40
        lines = self.vivace(f"run track.rle -g {3 * 240 + 200} --format life106").splitlines()
        cells = [[int(word) for word in line.split()] for line in lines if line[0] != "#"]
        wanted = [
            [x - left, y - top] for x, y in cells if 0 <= x - left < 120 and 0 <= y - top < 80
        ]
        self.assertGreater(len(wanted), 20)
        self.assertEqual(sorted(self.driver.execute_script(PICTURE)), sorted(wanted))

    def test_a_census_has_a_chart(self):
        self.vivace("search soups --soups 1000 -o census.html")
        self.open("census.html")
        self.driver.find_element(By.CSS_SELECTOR, "#chart summary").click()
        names = [name.text for name in self.driver.find_elements(By.CSS_SELECTOR, "#chart .name")]
        widths = [bar.size["width"] for bar in self.driver.find_elements(By.CLASS_NAME, "bar")]
        self.assertEqual(names[:3], ["block", "blinker", "beehive"])
        self.assertEqual(widths, sorted(widths)[::-1])
        self.assertGreater(widths[0], 2 * widths[-1])
        self.assertIn(self.column("Kind")[0], ["spaceship", "oscillator"])
        self.filter("spaceship")
        self.assertEqual(self.column("Name")[-1], "glider")


if __name__ == "__main__":
    unittest.main()
