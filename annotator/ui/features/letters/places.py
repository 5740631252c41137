"""The keys of the screens that draft mail. They are also the ids of the actions that show them."""

LETTERS = "letters"
INVITATIONS = "invitations"
REMINDERS = "reminders"
