"""The engine. It never imports Dash, Plotly, `dashboard` or `breezecast`."""
