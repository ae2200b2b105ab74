"""The Dash app. Pages only call `core` and draw."""
