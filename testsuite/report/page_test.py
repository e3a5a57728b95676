# SPDX-License-Identifier: GPL-3.0-or-later
"""The page of `sidecheck report --html`."""

import html
import json
import os
import re
import shutil
from pathlib import Path
from unittest import SkipTest

from support import build, checked, report, row, run, run_tests, write, write_rows

MARKUP = "</code></table><script>document.title = 1</script><img src=x> &amp;"

BROWSER_FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-sync
    --disable-background-networking --disable-component-update --user-data-dir=profile
    --allow-file-access-from-files --dump-dom"""

# Loads the page in a frame, and prints what the browser made of it.
INSPECTOR = """<pre id=result></pre><iframe src=page.html width=1000 onload="
  const page = this.contentDocument, all = query => [...page.querySelectorAll(query)];
  result.textContent = JSON.stringify({
    title: page.title,
    text: page.body.innerText,
    foreign: all('script, img, link, [src]').length,
    bars: all('#placements .bar > span').map(bar => [bar.className, bar.offsetWidth]),
    targets: all('a').map(link => page.querySelector(link.hash).innerText),
    overflows: page.documentElement.scrollWidth > page.documentElement.clientWidth,
  })"></iframe>"""


def page():
    report("--html", "page.html")
    return Path("page.html").read_text(encoding="utf-8")


def seen_in_browser():
    browser = shutil.which("chromium") or shutil.which("chromium-browser")
    if not browser:
        raise SkipTest("needs Chromium")
    page()
    write("inspector.html", INSPECTOR)
    flags = BROWSER_FLAGS.split()
    if os.geteuid() == 0:
        flags.append("--no-sandbox")
    dom = run(browser, *flags, Path("inspector.html").resolve().as_uri()).stdout
    return json.loads(html.unescape(re.search(r'<pre id="result">(.*?)</pre>', dom)[1]))


def test_in_a_browser():
    name = "<img src=x>\"'&.c"
    write(name, f"first; // {MARKUP}\nsecond {'x' * 500}\n")
    file = os.path.abspath(name)
    hoisted = [row(file=file, placement="hoisted")] * 4
    stayed = row(file=file, line=2, reason=MARKUP, function=MARKUP, kind="<img src=x>")
    write_rows("out/a.jsonl", [*hoisted, stayed, row(file="gone.c")])
    seen = seen_in_browser()
    assert (seen["title"], seen["foreign"], seen["overflows"]) == ("Sidecheck report", 0, False)
    assert f"first; // {MARKUP}" in seen["text"] and name + ":2" in seen["text"]
    assert "The source is missing." in seen["text"]
    widths = dict(seen["bars"])
    assert widths["main"] > 50 and abs(widths["hoisted"] - 2 * widths["main"]) <= 2
    assert len(seen["targets"]) == 2 and "second" in seen["targets"][0]


def test_lines_are_counted_as_gcc_counts_them():
    lines = [b"/* caf\xe9 \x0c \xe2\x80\xa8 */", b"", checked("f").strip().encode(), b""]
    for start, ending in (b"", b"\n"), (b"\xef\xbb\xbf", b"\r\n"), (b"", b"\r"):
        write("a.c", start + ending.join(lines))
        build("--report=out", "-c a.c")
        text = page()
        assert re.search(r"heat0.><th>3<td><code>int f\(", text)
        assert "<code>/* caf" in text


def test_long_file_is_shown_in_excerpts():
    write("a.c", "".join(f"line {n};\n" for n in range(1, 1000)))
    write_rows("out/a.jsonl", [row(line=500), row(line=2000)])
    shown = re.findall(r"<th>(\d+)<td><code>", page())
    assert shown == [*map(str, range(496, 505)), "2000"]


def test_huge_project_marks_the_costliest():
    write_rows("out/a.jsonl", [row(line=n, frequency=n) for n in range(1, 6001)])
    text = page()
    assert "Only 5,000 of the 6,000 checks are marked" in text
    assert 'id="f0-6000"' in text and 'id="f0-1000"' not in text


run_tests(globals())
