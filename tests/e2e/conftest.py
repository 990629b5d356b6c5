"""Fixtures that several modules share, so that Chromium starts once."""
from support.browser import browser
from support.staged import export_staged

__all__ = ["browser", "export_staged"]
