"""The HTML report of a topic model, in Chromium."""

import csv
import datetime
import shutil

import pytest

import clml

pytestmark = pytest.mark.slow

HOSTILE = '<img src=x onerror="document.title=1">'


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    if not shutil.which("chromium"):
        pytest.skip("missing chromium")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    """Birds give way to metals in the course of two years. There are no documents in one July."""
    folder = tmp_path_factory.mktemp("report")
    with (folder / "news.csv").open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "date", "desk", "text"])
        for day in range(730):
            date = datetime.date(2023, 1, 1) + datetime.timedelta(day)
            text = "owl crow swan " * (10 - day // 73) + "iron gold zinc " * (day // 73)
            if f"{date:%Y-%m}" != "2023-07":
                writer.writerow([f"{HOSTILE}{day}", date, [HOSTILE, "home"][day % 2], text])
    model = clml.TopicTrainer(clml.Corpus(folder / "news.csv"), 2, device="ref").run(100)
    for column in ("date", "desk"):
        model.report(folder / f"{column}.html", folder / "news.csv", by=column, title=HOSTILE)
    return folder


@pytest.mark.parametrize("width", [375, 1280])
@pytest.mark.parametrize("column", ["date", "desk"])
def test_the_page_fits_fetches_nothing_and_keeps_text_as_text(browser, pages, column, width):
    page = browser.new_page(viewport={"width": width, "height": 800})
    events = []
    page.on("request", lambda request: events.append(request.url))
    page.on("console", lambda message: events.append(message.text))
    page.goto((pages / f"{column}.html").as_uri())
    assert events == [page.url]
    assert page.title() == page.inner_text("h1") == HOSTILE
    assert page.locator("img, script").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    for link in page.locator("a").all():
        assert page.locator(link.get_attribute("href")).count() == 1
    page.click("nav >> text=Groups")
    assert page.inner_text(":target") == f"Topics by {column}"


def test_a_timeline_shows_a_topic_rising_and_keeps_an_empty_month(browser, pages):
    page = browser.new_page()
    page.goto((pages / "date.html").as_uri())
    metals = page.locator(".topic", has=page.locator("h3", has_text="iron"))
    boxes = [bar.bounding_box() for bar in metals.locator(".timeline i").all()]
    heights = [box["height"] for box in boxes]
    assert len(boxes) == 24
    assert [box["x"] for box in boxes] == sorted({box["x"] for box in boxes})
    assert heights[6] == 0
    assert heights[0] < heights[11] < heights[23]
