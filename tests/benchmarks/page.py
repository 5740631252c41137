"""Measures a reviewer's page of 500 real abstracts: its size, and how soon it opens and answers in Chromium.

    .venv/bin/python -m tests.benchmarks.page CORPUS_FOLDER [PAPERS]

It is opened seven times, each in a fresh context, and once more with the processor slowed fourfold as for a phone.
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from annotator import Project
from annotator.core.purposes import Purpose
from tests.benchmarks.corpus import write_csv
from tests.handouts.browser import BROWSER

PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"
KEY = f"""async (key) => {{
    const began = performance.now();
    dispatchEvent(new KeyboardEvent("keydown", {{ key }}));
    return await {PAINTED} - began;
}}"""


def opened(browser, file, slowdown=1):
    page = browser.new_context(offline=True).new_page()
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    page.goto(file.as_uri())
    return page, page.evaluate(PAINTED)


def main(corpus, size, scratch):
    os.environ["ANNOTATOR_HOME"] = str(scratch)
    write_csv(corpus, size, scratch / "papers.csv")
    with Project.create(scratch / "p.annot", reviewer="chair") as project:
        project.sources.import_files([scratch / "papers.csv"])
        project.purposes.start(Purpose.COMMITTEE)
        project.reviewers.add("Ann")
        for file in (scratch / "Ann.xlsx", scratch / "Ann.html"):
            began = time.perf_counter()
            records = project.exchange.send(file, "Ann")
            print(
                f"{file.name}: {records} abstracts, {file.stat().st_size:,} bytes, {time.perf_counter() - began:.1f} s"
            )
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER)
        times = [opened(browser, file)[1] for _ in range(7)]
        print(f"Painted after {statistics.median(times):.0f} ms, at worst {max(times):.0f}")
        print(f"Slowed fourfold, after {opened(browser, file, 4)[1]:.0f} ms")
        page, _ = opened(browser, file)
        keys = [page.evaluate(KEY, "+") for _ in range(min(size, 500))]
        print(f"A bid is shown after {statistics.median(keys):.0f} ms, at worst {max(keys):.0f}")
        page.get_by_role("button", name="Send back").click()
        page.get_by_role("button", name="Save the file").click(trial=True)
        print(f"The reply with {len(keys)} bids has {len(page.locator('#reply').input_value()):,} bytes")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 500, Path(folder))
