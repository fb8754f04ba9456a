"""The Python that runs in the browser's worker. A page calls it through js/python.js."""
