"""Chromium on a real server. Any error in a page's console fails the test."""

import os
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import Error, async_playwright, expect

from tests.serving import PATIENCE, server

__all__ = ["server"]

_GET_ONE = "No Chromium was found. Install it (apt install chromium, or playwright install chromium), or set CHROMIUM."
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]

expect.set_options(timeout=1000 * PATIENCE)


def find_chromium():
    names = (os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, (name and shutil.which(name) for name in names)), None)


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        try:
            browser = await playwright.chromium.launch(executable_path=find_chromium(), args=_QUIET)
        except Error:
            if find_chromium() or os.environ.get("CI"):
                raise
            pytest.skip(_GET_ONE)
        yield browser
        await browser.close()


@pytest.fixture
async def visit():
    """`page = await visit(url)`, each as another person. `visit.errors` is what the consoles have shown."""
    async with chromium() as browser:

        async def visit(url, **options):
            context = await browser.new_context(**{"reduced_motion": "reduce", **options})
            page = await context.new_page()
            page.on("console", lambda line: line.type in ("error", "warning") and visit.errors.append(line.text))
            page.on("pageerror", lambda error: visit.errors.append(error.stack))
            page.on("request", lambda request: visit.requests.append(request.url))
            await page.goto(url)
            return page

        visit.errors, visit.requests = [], []
        yield visit
    assert visit.errors == []
    assert all(url.startswith(("http://127.0.0.1:", "file:", "data:", "blob:")) for url in visit.requests)
