"""The learner's own file, in real JupyterLab."""

import pytest
from playwright.sync_api import expect

from browser.lab import PROJECTOR
from ihkam.wording import say, speaking

pytestmark = pytest.mark.browser


def upload(lab, widget, path):
    with lab.page.expect_file_chooser() as chooser:
        widget.locator(".widget-upload").click()
    chooser.value.set_files(path)


def test_a_file_goes_from_upload_to_export_in_arabic(lab, tmp_path):
    folder = lab.open_cells("ar", "ihkam.own_data()").parent
    widget = lab.live("own_data")
    result, alert = widget.locator(".ihkam-result"), widget.get_by_role("alert")
    large, small = tmp_path / "large.csv", tmp_path / "small.csv"
    large.write_bytes(b"actual,predicted\n" + b"cat,dog\n" * 1_400_000)
    small.write_bytes("actual;predicted\nأسد;أسد\nاسد;نمر\nنمر;نمر\n".encode("cp1256"))

    with speaking("ar"):
        expect(result).to_contain_text(say("own_data.example.title"))
        button, name = widget.locator(".widget-upload"), widget.locator(".ihkam-path")
        assert button.bounding_box()["x"] > name.bounding_box()["x"]

        upload(lab, widget, small)
        expect(alert).to_contain_text(say("own_data.unread", title=small.name))
        # The server drops this message. The learner is told, and the same file can come again.
        upload(lab, widget, large)
        expect(alert).to_contain_text(say("own_data.source.too_large", name=large.name, size=11.2))
        expect(button).to_contain_text("(0)")
        upload(lab, widget, small)
        expect(alert).to_contain_text(say("own_data.unread", title=small.name))
        expect(result).to_contain_text(say("own_data.example.title"))
        controls = widget.locator(".ihkam-own-data").bounding_box()
        assert controls["height"] < PROJECTOR["height"] * 0.7

        widget.get_by_label(say("own_data.ask.spellings")).focus()
        for key in ("Space", "ArrowDown", "Enter"):
            lab.page.keyboard.press(key, delay=100)
        expect(result).to_contain_text(say("own_data.of", title=small.name))
        expect(result).to_contain_text("0.75")
        expect(alert).to_have_count(0)

        widget.get_by_role("button", name=say("own_data.export")).press("Enter")
        expect(alert).to_contain_text("report.csv")
    assert "نمر" in (folder / "my-report/report.csv").read_text(encoding="utf-8-sig")
