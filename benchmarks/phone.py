"""The practice page in Chromium, throttled to a slow phone on 3G.

That is a quarter of this computer's speed, 400 kbit/s each way, and 400 ms for a round trip.
"""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from benchmarks.installation import find_chromium, installation_in
from benchmarks.load import Load
from benchmarks.report import Figure, arguments, report

_3G = {"offline": False, "latency": 400, "downloadThroughput": 50_000, "uploadThroughput": 50_000}

_TIME_A_CLICK = """([from, to]) => new Promise((resolve) => {
  const start = performance.now();
  const look = () => document.querySelector(to) ? resolve(performance.now() - start) : wait();
  const wait = () => requestAnimationFrame(look);
  document.querySelector(from).click();
  wait();
})"""


def measure(page: Page, url: str) -> Iterator[Figure]:
    sizes: list[int] = []
    tools = page.context.new_cdp_session(page)
    tools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    tools.send("Network.enable")
    tools.send("Network.emulateNetworkConditions", _3G)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.goto(url, wait_until="networkidle")
    yield Figure("first_page_kilobytes", sum(sizes) / 1000, f"{len(sizes)} requests, with headers")
    loaded = page.evaluate("performance.getEntriesByType('navigation')[0].loadEventEnd")
    yield Figure("load_ms", loaded, "with an empty cache")
    clicks = ([".option", ".result"], ["#next", ".option"])
    rounds = [[page.evaluate(_TIME_A_CLICK, each) for each in clicks] for _ in range(9)]
    yield Figure("tap_to_feedback_ms", median(tap for tap, _ in rounds))
    yield Figure("next_ms", median(next_ for _, next_ in rounds))


if __name__ == "__main__":
    arguments(__doc__).parse_args()
    with TemporaryDirectory() as folder, installation_in(Path(folder)) as installation:
        installation.start()
        load = Load(installation)
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=find_chromium())
            context = browser.new_context(viewport={"width": 360, "height": 640})
            context.add_cookies(
                [
                    {
                        "name": "clozewise_session",
                        "value": load.cookies[0],
                        "url": installation.address,
                    }
                ]
            )
            report(measure(context.new_page(), installation.address + load.page))
