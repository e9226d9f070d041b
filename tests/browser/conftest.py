from tests.support.browser import chromium, screen, site

__all__ = ["chromium", "screen", "site"]
