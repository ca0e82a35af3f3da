"""The Python that runs in the browser, between the page's workers and the core's presenter."""
