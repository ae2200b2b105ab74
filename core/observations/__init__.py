"""From users' files to a station's stored reports."""
