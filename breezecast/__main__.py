"""`python -m breezecast`."""

from breezecast.cli import main

main()
