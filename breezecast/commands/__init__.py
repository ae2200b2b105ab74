"""One module for each group of commands. They import the engine late, to keep --help quick."""
