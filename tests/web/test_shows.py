"""The camera, with Chromium's fake one, and the critters."""

import tempfile
from pathlib import Path

from browser import wait_for
from case import PageTest
from selenium.webdriver.common.keys import Keys

WATCH_CAMERA = """
window.streams = [];
const devices = navigator.mediaDevices ?? {};
const ask = devices.getUserMedia;
devices.getUserMedia = (wish) => (streams.push(ask.call(devices, wish)), streams.at(-1));
"""
CAMERA_STATES = """return Promise.all(streams)
    .then((all) => all.map((stream) => stream.getVideoTracks()[0].readyState))"""
CHOOSE_CRITTERS = """document.querySelectorAll("#critter-form [type=range]").forEach((input, i) => {
    input.value = arguments[i];
    input.dispatchEvent(new Event("input", {bubbles: true}));
})"""
CHOSEN_SHAPES = """return [...document.querySelectorAll("#critter-form :checked")]
    .map((input) => input.value)"""


class Shows(PageTest):
    flags = ("--use-fake-device-for-media-stream",)
    size = (800, 500)

    def allow_camera(self, setting):
        self.browser.command(
            "Browser.setPermission", permission={"name": "camera"}, setting=setting
        )

    def test_the_camera_is_on_only_between_the_two_clicks(self):
        self.allow_camera("granted")
        self.browser.command("Page.addScriptToEvaluateOnNewDocument", source=WATCH_CAMERA)
        self.start_with_glider()
        self.assertEqual(self.page.script(CAMERA_STATES), [])
        self.page.click("#camera")
        self.page.expect("#message", "never leave this page")
        wait_for(lambda: self.lit_pixels() > 3000, "the camera's edges")
        self.screenshot("camera")
        self.page.click("#method")
        self.page.expect("#message", "bright")
        self.assertEqual(self.page.script(CAMERA_STATES), ["live"])
        self.page.click("#leave-show")
        self.assertEqual(self.page.script(CAMERA_STATES), ["ended"])
        self.assert_glider_is_left()

    def test_a_denied_camera(self):
        self.allow_camera("denied")
        self.start_with_glider()
        self.page.click("#camera")
        self.page.expect("#message", "The camera was not allowed")
        self.assert_glider_is_left()

    def test_critters(self):
        self.start_with_glider()
        view = self.page.status()["view"]
        self.page.click("#critters")
        wait_for(lambda: self.lit_pixels() > 3000, "critters")
        self.screenshot("critters")
        self.page.click("#choose-critters")
        self.page.script(CHOOSE_CRITTERS, 1, 0.5)
        for shape in ("fish", "beetle", "jellyfish", "butterfly"):
            self.page.click(f"input[value={shape}]")
        self.assertEqual(self.page.script(CHOSEN_SHAPES), ["butterfly"])
        few = self.lit_pixels()
        self.page.script(CHOOSE_CRITTERS, 48, 3)
        wait_for(lambda: self.lit_pixels() > few + 60000, "many large critters")
        self.screenshot("critters-chosen")
        self.page.type(Keys.ESCAPE)
        self.page.type("r", Keys.ESCAPE)
        self.assert_glider_is_left()
        self.assertEqual(self.page.status()["view"], view)


class Strobe(PageTest):
    size = (400, 400)

    @classmethod
    def setUpClass(cls):
        """The camera sees a dark room, and then a lamp that flashes five times a second."""
        video = Path(cls.enterClassContext(tempfile.TemporaryDirectory())) / "strobe.y4m"
        dark, colour = bytes(64 * 64), b"\x80" * 2048
        # A lamp that filled most of the frame would count as a change of lighting.
        lamp = (b"\xff" * 64 * 28).center(64 * 64, b"\0")
        film = [dark] * 20 + [dark, lamp] * 300
        frames = b"".join(b"FRAME\n" + greys + colour for greys in film)
        video.write_bytes(b"YUV4MPEG2 W64 H64 F10:1 Ip A1:1 C420jpeg\n" + frames)
        cls.flags = (
            "--use-fake-device-for-media-stream",
            "--use-fake-ui-for-media-stream",
            f"--use-file-for-fake-video-capture={video}",
        )
        super().setUpClass()

    def test_the_limiter_holds_it(self):
        self.start_with_glider()
        self.page.click("#camera")
        self.page.expect("#show-bar", "Mode")
        self.page.click("#method")
        # The lamp's cells are white and then gold or dark. Only the limiter blends them to grey.
        wait_for(lambda: self.lit_pixels(greys=True) > 40000, "a held lamp")
        self.screenshot("strobe")
