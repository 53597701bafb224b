"""A WebKit window that keeps its storage in the folder given, run by the system's Python.

WebKit's WebDriver starts every session with empty storage, so it cannot show a restart.
Each line in is the JSON of a function's body to run in the page; each line out is its result.
"""

import json
import sys

import gi

gi.require_version("Gtk", "3.0")
gi.require_version("WebKit2", "4.1")
from gi.repository import GLib, Gtk, WebKit2  # noqa: E402

storage = WebKit2.WebsiteDataManager(
    base_data_directory=f"{sys.argv[1]}/data", base_cache_directory=f"{sys.argv[1]}/cache"
)
storage.set_network_proxy_settings(WebKit2.NetworkProxyMode.NO_PROXY, None)
view = WebKit2.WebView.new_with_context(WebKit2.WebContext.new_with_website_data_manager(storage))
window = Gtk.Window(default_width=360, default_height=640, child=view)
window.show_all()


def answer(_view, result):
    try:
        text = view.call_async_javascript_function_finish(result).to_json(0)
        print(json.dumps({"value": json.loads(text or "null")}), flush=True)
    except GLib.Error as error:
        print(json.dumps({"error": error.message}), flush=True)


def run(*_source):
    if not (line := sys.stdin.readline()):
        return Gtk.main_quit()
    view.call_async_javascript_function(json.loads(line), -1, None, None, None, None, answer)
    return True


view.load_uri(sys.argv[2])
GLib.io_add_watch(sys.stdin, GLib.IO_IN | GLib.IO_HUP, run)
Gtk.main()
