"""What the page's tests share: one Chromium for each class, and a clean console after each test."""

import json
import tempfile
import unittest
from pathlib import Path

from browser import Browser, serve, wait_for
from page import BUILD, Page, vivace

GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"

DECODE = """
return createImageBitmap(new Blob([Uint8Array.fromBase64(arguments[0])])).then((picture) => {
    const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    context.drawImage(picture, 0, 0);
    const {data} = context.getImageData(0, 0, picture.width, picture.height);
    let lit = 0;
    for (let i = 0; i < data.length; i += 4) {
        const colour = [data[i], data[i + 1], data[i + 2]];
        lit += colour.some((c) => arguments[1].some(([least, most]) => c >= least && c <= most));
    }
    return lit;
});
"""


class PageTest(unittest.TestCase):
    flags = ()
    size = (1000, 640)
    phone = False
    site = BUILD / "web"

    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.address = cls.enterClassContext(serve(cls.site))
        cls.browser = cls.enterClassContext(Browser(flags=cls.flags))
        cls.browser.resize(*cls.size, phone=cls.phone)
        cls.page = Page(cls.browser, cls.address, cls.folder)

    def tearDown(self):
        # WebGL reports a wrong call as a mere warning.
        log = self.browser.driver.get_log("browser")
        wrong = [e for e in log if e["level"] == "SEVERE" or "INVALID_" in e["message"]]
        self.assertEqual(wrong, [])

    def screenshot(self, name):
        self.browser.screenshot(BUILD / "screenshots" / f"{name}.png")

    def file(self, name, content):
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def start_empty(self):
        """A paused, empty plane. Gives the CSS pixels of a cell."""
        self.page.visit("#pattern=block&paused")
        self.page.type("n")
        return self.page.status()["scale"] // (2 if self.phone else 1)

    def start_with_glider(self):
        self.page.visit("#pattern=glider&paused")

    def population(self):
        return int(self.page.status()["population"])

    def run_natively(self, path, generations=0):
        """The rule, the generation, the bounding box and the cells."""
        output = self.folder / "native.rle"
        run = json.loads(vivace("run", path, "-g", generations, "-o", output, "--json"))
        rows = [line for line in output.read_text().splitlines() if line[:1] not in "#x"]
        return run["rule"], run["generation"], run["bbox"], "".join(rows)

    def cells(self):
        return self.run_natively(self.page.download())

    def assert_glider_is_left(self):
        self.assertEqual(self.cells()[3], "bo$2bo$3o!")

    def lit_pixels(self, levels=((129, 255),)):
        """Those with a channel in one of the ranges, clear of the bars over the canvas."""
        box = self.page.find("#cells").rect
        clip = {**box, "y": box["y"] + 90, "height": box["height"] - 180, "scale": 1}
        png = self.browser.command("Page.captureScreenshot", clip=clip)["data"]
        return self.page.script(DECODE, png, levels)

    def wait_for_status(self, condition):
        return wait_for(lambda: condition(s := self.page.status()) and s, "a status")

    def wait_for_keeping(self, before=None):
        kept = "return sessionStorage.getItem('vivace-drawing')"
        return wait_for(lambda: (now := self.page.script(kept)) != before and now, "keeping")
