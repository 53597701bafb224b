"""The sentences that only the app says, and those that it says otherwise than the service."""

from handscan.scoring.messages import Messages

N_ = Messages("app")

APP_WORDS = {
    "tab_table": N_("Play"),
    "offline": N_("The app could not do this. Try again, or close it and open it again."),
    "reading_slow": N_("Still reading. The first photo takes the longest."),
    "will_wait": N_("Save, and the entry is counted as soon as the app is ready."),
    "live": N_("saved"),
    "connecting": N_("Starting…"),
    "reconnecting": N_("Starting…"),
    "unsent": N_("waiting to be counted"),
    "keep_open": N_("This browser stores nothing. Keep the page open."),
    "downloading": N_("Downloading the app: {done} of {total} MB"),
    "download_again": N_("Download stopped. Try again"),
    "not_downloaded": N_("The app is not saved for use without signal yet."),
    "too_old": N_("This browser is too old for the app. Update it, or try another."),
    "update": N_("Update the app"),
    "this_phone": N_("On this phone"),
    "works_offline": N_("The app works without signal, and your photos never leave this phone."),
    "needs_signal": N_("This browser does not keep the app, so it needs signal to open."),
    "install": N_("Add to the home screen"),
    "install_how": N_("To install it, choose “Add to Home Screen” in the browser's menu."),
    "backup_how": N_("Matches are kept on this phone alone. Export them to keep a copy."),
    "export": N_("Export"),
    "import": N_("Import"),
    "imported": N_("Imported: {added}. Already here: {known}."),
    "no_matches": N_("No matches yet."),
    "licences": N_("Licences"),
}
