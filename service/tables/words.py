"""The sentences of the table's page, by the keys that its scripts use."""

from handscan.scoring.messages import Messages

N_ = Messages("tables")

WORDS = {
    "new_table": N_("New table"),
    "open_table": N_("Open the table"),
    "your_tables": N_("Your tables"),
    "seat_count": N_("Players in all"),
    "computer_count": N_("Seats for the computer"),
    "your_name": N_("Your name"),
    "sit_down": N_("Sit down"),
    "you": N_("you"),
    "open_seat": N_("Open seat"),
    "seat_computer": N_("Seat a computer"),
    "invite": N_("Invite players"),
    "waiting_for_players": N_("Play begins when every seat is taken."),
    "continue_as": N_("Continue as {name}"),
    "watching": N_("You are watching."),
    "tap_a_card": N_("Tap a card."),
    "hint": N_("Hint"),
    "suggested": N_("Suggested"),
    "table_menu": N_("More"),
    "news": N_("What happened"),
    "card_total": N_("{zone}: {n}"),
    "by_rank": N_("Sort by number"),
    "really": N_("Are you sure?"),
    "play_again": N_("Play again"),
    "join_rematch": N_("Join the rematch"),
    "hand_over": N_("Let the computer play for me"),
    "take_back": N_("Take my seat back"),
    "computer_plays": N_("the computer plays"),
    "other_device": N_("Move to another device"),
    "own_link": N_("This link opens your own seat and shows your cards. Keep it to yourself."),
}
