"""What the sea-breeze pages share: the parameter panel and the paper's colours."""
