"""Links, and what a reload keeps."""

from browser import wait_for
from case import PageTest

# Links live for ever: this one must open in every later version.
VERSION_1 = (
    "#v=1&view=-20,-10,40,20&rate=7&paused&cells="
    "H4sIAAAAAAACA1N2jgjycVUIyC-2NdHRNVZwT82zteSqULBVMNZRqIRQRaU5qUCWk7GZfr"
    "CRsVWIiYGOkQFXUr6KERAb5ytyAQAbPNJYRQAAAA"
)


class Links(PageTest):
    def share(self):
        self.page.click("#link")
        self.page.expect("#link-dialog", "nothing is uploaded")
        link = self.page.find("#link-text").get_attribute("value")
        self.assertEqual(link, self.browser.driver.current_url)
        return link.removeprefix(self.address)

    def test_a_link_carries_the_pattern_rule_and_view(self):
        self.page.visit(VERSION_1)
        self.page.drag((-100, 50), (30, -70))
        self.page.type("ss[[")
        self.page.drag((0, 0), (133, 41), button="middle")
        cells, status = self.cells(), self.page.status()
        link = self.share()
        self.screenshot("link")
        self.page.visit(link)
        self.assertEqual(self.cells(), cells)
        for field in ("view", "scale", "rate", "running"):
            self.assertEqual(self.page.status()[field], status[field])

    def test_the_first_version_opens(self):
        self.page.visit(VERSION_1)
        self.assertEqual(
            self.cells(), ("B36/S23:T40,20", "9", ["4", "-3", "6", "-1"], "bo$2bo$3o!")
        )
        self.assertEqual(self.page.status()["rate"], 7)

    def test_a_reload_keeps_the_drawing_even_if_it_has_died(self):
        cell = self.start_empty()
        kept = self.wait_for_keeping()
        self.page.drag((0, 0), (cell, 0))
        self.page.type("[")
        self.wait_for_keeping(kept)
        cells, view = self.cells(), self.page.status()["view"]
        self.page.type("s")
        self.assertEqual(self.population(), 0)
        for _ in range(2):
            self.page.reload()
            self.assertEqual((self.cells(), self.page.status()["view"]), (cells, view))

    def test_a_link_leaves_the_drawing_one_undo_or_one_step_back_away(self):
        self.start_empty()
        kept = self.wait_for_keeping()
        self.page.drag((0, 0))
        self.wait_for_keeping(kept)
        self.browser.driver.get(self.address + "#pattern=acorn&paused")
        self.page.expect("#population", "7")
        self.browser.driver.back()
        self.page.expect("#population", "1")
        self.browser.driver.forward()
        self.page.reload()
        self.page.expect("#population", "7")
        self.page.click("#undo")
        self.page.expect("#population", "1")
        wait_for(lambda: self.browser.driver.current_url == self.address, "a plain address")
