"""What runs inside the browser, under Pyodide. ``web/worker.js`` calls `phone.Phone`."""
