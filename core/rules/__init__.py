"""D-basis rules and relevance for any table of 0 and 1."""
