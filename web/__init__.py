"""The course as a website. `python -m web build` makes it; docs/site.md says how it works."""
