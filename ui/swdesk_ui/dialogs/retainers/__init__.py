"""The dialogs of hiring, paying and parting."""
