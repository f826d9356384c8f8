"""The dialogs of the bestiary, the encounters and the table."""
