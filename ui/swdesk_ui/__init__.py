"""The Qt window of swdesk. Internal: only the `swdesk` command is public."""
